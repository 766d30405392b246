//! The mesh, its file and its queries, held to geometry and brute force.

mod allocation;
mod changes;
mod files;
mod import;
mod oracle;
mod paths;
mod searches;
mod shapes;
mod surface;
mod validator;
mod world;
