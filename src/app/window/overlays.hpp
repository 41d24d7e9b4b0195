#pragma once

#include <string>

#include "app/play/frame_stats.hpp"
#include "app/play/presenter.hpp"

// What may be drawn over any screen.
namespace ortholap::app {

void draw_notice(draw::Canvas& canvas, const std::string& message);
// What an input method holds, underlined at the caret of the field that was drawn.
void draw_composition(draw::Canvas& canvas, const std::string& text);
// Frame times, and the state of the tile queues if there is a presenter.
void draw_statistics(draw::Canvas& canvas, const FrameStats& frames, render::Renderer renderer,
                     const Presenter* presenter);

}  // namespace ortholap::app
