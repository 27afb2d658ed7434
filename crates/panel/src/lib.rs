//! The KIM-1 front panel as pixels, and what a click hits.
