//! What a debugger can learn of a run. None of it is hardware, and no program can tell it is there.

pub(crate) mod probe;
pub(crate) mod symptom;
