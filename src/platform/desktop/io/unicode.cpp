#include "io/unicode.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <cstdint>
#include <span>

namespace ortholap::io {
namespace {

std::int32_t icu_size(std::string_view text, std::size_t most = INT32_MAX) {
  return static_cast<std::int32_t>(std::min(text.size(), most));
}

// ICU's guess among narrow encodings goes by the words of a language, which a table of numbers lacks.
std::string encoding_of(std::string_view bytes) {
  constexpr int kMerelyPossible = 10;  // of ICU's confidence
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(), icu_size(bytes, 64), &status);
  std::int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (const UCharsetMatch* match : std::span(matches, count)) {
    std::string name = ucsdet_getName(match, &status);
    if (name.starts_with("UTF-") && name != "UTF-8" && ucsdet_getConfidence(match, &status) > kMerelyPossible)
      return name;
  }
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), icu_size(bytes), &status);
  return status == U_INVALID_CHAR_FOUND ? "windows-1252" : "UTF-8";
}

}  // namespace

std::optional<char32_t> take_code_point(std::string_view& utf8) {
  std::int32_t taken = 0;
  UChar32 code = 0;
  U8_NEXT(utf8.data(), taken, icu_size(utf8), code);
  utf8.remove_prefix(taken);
  return code < 0 ? std::nullopt : std::optional<char32_t>(code);
}

void append_utf8(std::string& text, char32_t code) {
  icu::UnicodeString(static_cast<UChar32>(code)).toUTF8String(text);
}

std::string to_utf8(std::string bytes) {
  constexpr std::string_view kBom = "\xef\xbb\xbf";
  const auto drop_marks = [&] {
    std::size_t marks = 0;
    while (std::string_view(bytes).substr(marks).starts_with(kBom)) marks += kBom.size();
    bytes.erase(0, marks);
  };
  drop_marks();
  if (const std::string encoding = encoding_of(bytes); encoding != "UTF-8") {
    const icu::UnicodeString text(bytes.data(), icu_size(bytes), encoding.c_str());
    bytes.clear();
    text.toUTF8String(bytes);
    drop_marks();
  }
  return bytes;
}

std::string folded(std::string_view utf8) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
  std::string result;
  return folding->normalize(icu::UnicodeString::fromUTF8({utf8.data(), icu_size(utf8)}), status).toUTF8String(result);
}

std::string without_accents(std::string_view utf8) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* splitting = icu::Normalizer2::getNFDInstance(status);
  icu::UnicodeString text = splitting->normalize(icu::UnicodeString::fromUTF8({utf8.data(), icu_size(utf8)}), status);
  for (std::int32_t i = text.length(); i-- > 0;) {
    if (ublock_getCode(text[i]) == UBLOCK_COMBINING_DIACRITICAL_MARKS) text.remove(i, 1);
  }
  std::string result;  // joined again, or a Korean syllable would stay in pieces
  return icu::Normalizer2::getNFCInstance(status)->normalize(text, status).toUTF8String(result);
}

}  // namespace ortholap::io
