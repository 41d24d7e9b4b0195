#include "charts/guide/guide_page.hpp"

#include <cairo-pdf.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "charts/guide/guide_map.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "io/text.hpp"

namespace ortholap::charts {
namespace {

constexpr draw::Size kA4Px{2480, 3508};
constexpr double kA4WidthPoints = 595.28;
constexpr double kPageUnitPx = 2.6;  // plain text is then 8 points
constexpr double kPageMarginUnits = 52.0;
constexpr double kTallRowUnits = 30.0;  // holds two lines of advice
constexpr double kShortRowUnits = 22.0;
constexpr double kMostTableUnits = 690.0;
constexpr GuideInk kPrintInk{.paper = {0xffffff},
                             .text = {0x11151b},
                             .dim = {0x566070},
                             .road = {0x9aa3b0},
                             .braking = {0xd81e1e},
                             .hills = {0x1b6fb8}};

// Where a table's columns start, as shares of its width. A narrow table has the advice on a second line.
struct NoteColumns {
  double braking;
  double gear;
  double lowest;
  double advice;
};

void draw_note_row(const GuidePen& pen, draw::Rect row, NoteColumns columns, const learn::CornerNote& note, bool mph) {
  const bool narrow = columns.advice >= 1.0;
  const double size_px = std::min(pen.px(narrow ? 10.5 : 12.0), (narrow ? 0.45 : 0.72) * row.height);
  const double y = row.y + row.height * (narrow ? 0.29 : 0.5);
  const auto put = [&](const std::string& words, double from, double to, draw::Colour colour, draw::Face face) {
    draw::text(
        pen.canvas, words, {row.x + row.width * from + pen.px(3), y},
        {.size_px = size_px, .colour = colour, .face = face, .max_width_px = row.width * (to - from) - pen.px(5)});
  };
  put(note.corner.label(), 0.0, columns.braking, pen.ink.text, draw::Face::bold);
  put(note.braking, columns.braking, columns.gear, note.brake_m ? pen.ink.braking : pen.ink.text, draw::Face::regular);
  put(std::to_string(note.gear), columns.gear, columns.lowest, pen.ink.text, draw::Face::bold);
  put(learn::speed_text(note.lowest_mps, mph), columns.lowest, columns.advice, pen.ink.text, draw::Face::regular);
  if (narrow) {
    draw::text(pen.canvas, note.advice, {row.x + pen.px(3), row.y + 0.74 * row.height},
               {.size_px = 0.86 * size_px, .colour = pen.ink.dim, .max_width_px = row.width - pen.px(5)});
    return;
  }
  draw::TextStyle style{.size_px = std::min(pen.px(11), 0.42 * row.height),
                        .colour = pen.ink.dim,
                        .max_width_px = row.width * (1.0 - columns.advice),
                        .wrap = true};
  const bool two_lines = draw::text_size(note.advice, style).height > 1.8 * style.size_px;
  draw::text(pen.canvas, note.advice,
             {row.x + row.width * columns.advice, row.centre().y - (two_lines ? 0.59 * style.size_px : 0.0)}, style);
}

// Fills the page upwards from `foot`, and returns its top.
double draw_notes(const GuidePen& pen, draw::Rect foot, bool mph) {
  const std::vector<learn::CornerNote>& notes = pen.guide.corners;
  if (notes.empty()) return foot.y;
  const std::size_t tables = static_cast<double>(notes.size()) * kShortRowUnits > kMostTableUnits ? 2 : 1;
  const std::size_t rows = (notes.size() + tables - 1) / tables;
  const double row_px = pen.px(std::min(kTallRowUnits, kMostTableUnits / static_cast<double>(rows)));
  const double top = foot.y - row_px * static_cast<double>(rows);
  const double width = tables == 1 ? foot.width : (foot.width - pen.px(16)) / 2.0;
  const NoteColumns columns = tables == 1 ? NoteColumns{0.19, 0.435, 0.48, 0.565} : NoteColumns{0.33, 0.77, 0.85, 1.0};
  for (std::size_t i = 0; i < notes.size(); ++i) {
    const draw::Rect row{i < rows ? foot.x : foot.right() - width, top + row_px * static_cast<double>(i % rows), width,
                         row_px};
    if (i % rows % 2 == 0) pen.canvas.fill(row, {0xeff2f5});
    draw_note_row(pen, row, columns, notes[i], mph);
    if (i % rows != 0) continue;
    for (const auto& [words, share] :
         {std::pair("CORNER", 0.0), std::pair("BRAKING", columns.braking), std::pair("GEAR", columns.gear),
          std::pair("LOWEST", columns.lowest), std::pair(tables == 1 ? "WHAT MATTERS" : "", columns.advice - 0.0035)}) {
      draw::text(pen.canvas, words, {row.x + width * share + pen.px(3), top - pen.px(10)},
                 {pen.px(10), pen.ink.dim, draw::Face::bold});
    }
  }
  return top - pen.px(24);
}

std::string pdf_of(const draw::Canvas& page) {
  std::string bytes;
  const auto append = [](void* to, const unsigned char* data, unsigned int size) {
    static_cast<std::string*>(to)->append(reinterpret_cast<const char*>(data), size);
    return CAIRO_STATUS_SUCCESS;
  };
  const double scale = kA4WidthPoints / page.size().width;
  cairo_surface_t* surface =
      cairo_pdf_surface_create_for_stream(append, &bytes, kA4WidthPoints, scale * page.size().height);
  // Newer cairo would compress the page's size and count out of plain sight, and the guide needs nothing later.
  cairo_pdf_surface_restrict_to_version(surface, CAIRO_PDF_VERSION_1_4);
  cairo_t* cairo = cairo_create(surface);
  cairo_scale(cairo, scale, scale);
  cairo_set_source_surface(cairo, page.surface(), 0.0, 0.0);
  cairo_paint(cairo);
  cairo_destroy(cairo);
  cairo_surface_finish(surface);
  const cairo_status_t status = cairo_surface_status(surface);
  cairo_surface_destroy(surface);
  if (status != CAIRO_STATUS_SUCCESS)
    throw io::WorkError(std::string("no PDF could be made: ") + cairo_status_to_string(status));
  return bytes;
}

}  // namespace

draw::Canvas guide_page(const sim::DriveContext& context, const MapCaption& caption, bool mph) {
  const track::Track& track = context.track;
  if (!track.has_road())
    throw io::InputError("a guide needs a course with a centreline; leave out --guide for its map");
  draw::Canvas canvas(kA4Px);
  canvas.clear(kPrintInk.paper);
  const learn::Guide guide = learn::make_guide(context);
  const GuidePen pen{canvas, track, context.plan, guide, kPageUnitPx, kPrintInk};
  const draw::Rect page = canvas.bounds().inset(pen.px(kPageMarginUnits));
  draw::text(canvas, caption.title, {page.x, page.y + pen.px(10)},
             {.size_px = pen.px(34), .colour = pen.ink.text, .face = draw::Face::display, .max_width_px = page.width});
  draw::text(canvas, caption.facts, {page.x, page.y + pen.px(42)},
             {.size_px = pen.px(13), .colour = pen.ink.dim, .max_width_px = page.width});
  draw::text(canvas, caption.credit, {page.x, page.bottom() - pen.px(4)},
             {.size_px = pen.px(9), .colour = pen.ink.dim, .max_width_px = page.width, .wrap = true});
  const double notes_top = draw_notes(pen, {page.x, page.bottom() - pen.px(20), page.width, 0.0}, mph);
  const draw::Rect profile{page.x, notes_top - pen.px(96), page.width, pen.px(92)};
  draw_guide_profile(pen, profile);
  const double map_top = page.y + pen.px(56);
  draw_guide_map(pen, {page.x, map_top, page.width, profile.y - pen.px(10) - map_top});
  return canvas;
}

bool names_a_pdf(const std::filesystem::path& file) { return io::ascii_lower(file.extension().string()) == ".pdf"; }

void save_page(const draw::Canvas& page, const std::filesystem::path& file) {
  if (names_a_pdf(file)) {
    io::write_atomically(file, pdf_of(page));
  } else {
    page.save_png(file);
  }
}

}  // namespace ortholap::charts
