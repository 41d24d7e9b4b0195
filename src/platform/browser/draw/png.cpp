#include <cairo.h>
#include <stb_image_write.h>

#include <cstdint>
#include <vector>

// cairo's own needs libpng.
cairo_status_t cairo_surface_write_to_png_stream(cairo_surface_t* surface, cairo_write_func_t write, void* closure) {
  cairo_surface_flush(surface);
  const int width = cairo_image_surface_get_width(surface);
  const int height = cairo_image_surface_get_height(surface);
  std::vector<std::uint8_t> rgba;
  for (int y = 0; y < height; ++y) {
    const std::uint8_t* bgra = cairo_image_surface_get_data(surface) + y * cairo_image_surface_get_stride(surface);
    for (int x = 0; x < width; ++x, bgra += 4) {
      const int alpha = bgra[3];
      for (const int channel : {2, 1, 0}) rgba.push_back(alpha == 0 ? 0 : (bgra[channel] * 255 + alpha / 2) / alpha);
      rgba.push_back(alpha);
    }
  }
  struct Target {
    cairo_write_func_t write;
    void* closure;
    cairo_status_t status = CAIRO_STATUS_NO_MEMORY;
  } target{write, closure};
  const auto pass_on = [](void* to, void* bytes, int count) {
    Target& its = *static_cast<Target*>(to);
    its.status = its.write(its.closure, static_cast<const unsigned char*>(bytes), count);
  };
  stbi_write_png_to_func(pass_on, &target, width, height, 4, rgba.data(), 0);
  return target.status;
}
