//! Path following and crowds.
