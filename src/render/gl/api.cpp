#include "render/gl/api.hpp"

#include <string>

#include "io/error.hpp"

namespace ortholap::render {
namespace {

template <typename Function>
void load(Function& function, Gl::LookUp look_up, const char* name) {
  function = reinterpret_cast<Function>(look_up(name));
  if (!function) throw io::WorkError(std::string("the driver has no ") + name);
}

}  // namespace

Gl::Gl(LookUp look_up) {
#define ORTHOLAP_GL_LOOK_UP(type, name) load(name, look_up, "gl" #name);
  ORTHOLAP_GL_FUNCTIONS(ORTHOLAP_GL_LOOK_UP)
#undef ORTHOLAP_GL_LOOK_UP
}

GLuint Gl::make_texture(GLenum target, GLint filter) const {
  GLuint texture = 0;
  GenTextures(1, &texture);
  BindTexture(target, texture);
  for (const GLenum which : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) TexParameteri(target, which, filter);
  for (const GLenum which : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) TexParameteri(target, which, GL_CLAMP_TO_EDGE);
  return texture;
}

std::string_view Gl::device() const {
  const GLubyte* name = GetString(GL_RENDERER);
  return name ? reinterpret_cast<const char*>(name) : "";
}

}  // namespace ortholap::render
