//! The mesh, its file and its queries, held to geometry and brute force.

mod allocation;
mod changes;
mod files;
mod import;
mod index;
mod margins;
mod oracle;
mod paths;
mod seams;
mod searches;
mod shapes;
mod streaming;
mod surface;
mod validator;
mod world;
