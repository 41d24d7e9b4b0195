#pragma once

#include "laps/store/stored_parts.hpp"

// How a replay stores its setup, less the track. It holds each kind of car whole, so it needs no car file.
namespace ortholap::laps {

io::OrderedJson setup_json(const sim::Setup& setup);
io::OrderedJson character_json(const sim::Character& character);
io::OrderedJson identity_json(const sim::Identity& identity);

// These throw io::InputError.
sim::Character read_character(const io::JsonField& field);
sim::Identity read_identity(const io::JsonField& field);
sim::Setup read_setup(const io::JsonField& field);
// Format 1 had one human, who started behind the rivals, and named a shipped car.
sim::Setup read_setup_v1(const io::JsonField& field);

}  // namespace ortholap::laps
