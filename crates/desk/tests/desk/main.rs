//! The application, with files held in memory and a clock that the tests wind.

mod autosaves;
mod debugging;
mod dialogs;
mod files;
mod games;
mod keying;
mod lessons;
mod links;
mod loading;
mod pane;
mod plugs;
mod remedies;
mod saving;
mod seat;
mod settings;
mod spare_tape;
mod teletype;
mod time;
mod undo;
mod verdict;
