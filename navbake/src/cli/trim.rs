//! `navbake trim`: keeps a tile cache to a size.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use crate::{console, numbers};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The folder given to `bake --cache`
    cache: PathBuf,
    /// The most to keep, in bytes or as 500K, 200M or 2G
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_size: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let freed = navbake::trim_cache(&arguments.cache, arguments.max_size)?;
    if arguments.json {
        console::print_json(&json!({ "bytes_freed": freed }))?;
    } else {
        console::print(format_args!("freed {}", indicatif::HumanBytes(freed)))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn size(text: &str) -> Result<u64, String> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let power = match text[digits.len()..].to_uppercase().trim_end_matches(['I', 'B']) {
        "" => 0,
        "K" => 1,
        "M" => 2,
        "G" => 3,
        "T" => 4,
        _ => return Err("a size ends in K, M, G or T, or is in bytes".into()),
    };
    Ok((numbers::non_negative(digits)? * 1024_f64.powi(power)) as u64)
}
