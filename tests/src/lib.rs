//! Levels and measurements that the tests share.
