//! The program as its users meet it. These are one test binary, since each binary takes a link of its own.

#![cfg(test)]

mod architecture;
mod authoring;
mod balance;
mod booklet;
mod campaign;
mod cards;
mod ci;
mod cli;
mod cli_check;
mod cli_project;
mod cli_reference;
mod common;
mod effects;
mod evidence;
mod export;
mod findings;
mod guesses;
mod guide;
mod ic2_check;
mod ic2_import;
mod inputs;
mod library;
mod lsp;
mod manual;
mod map_building;
mod pack_faults;
mod play;
mod play_saves;
mod playtests;
mod portable_core;
mod readme;
mod secrets;
mod sheet;
mod simulate;
mod skirmish;
mod solve;
mod turn_order;
mod writes;
