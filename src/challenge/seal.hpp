#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Bytes as a word that passes through addresses and chats unchanged: a version and a length, the bytes in base64url,
// and a CRC-32 of all that in hexadecimal. The seal shows accidents; anybody can forge it.
namespace ortholap::challenge {

inline constexpr int kLinkVersion = 1;
inline constexpr std::size_t kMaxLinkChars = 2000;

std::string sealed(std::string_view bytes);
// Throws io::InputError, which says whether the word was cut, altered or made by a later version.
std::string unsealed(std::string_view word);

}  // namespace ortholap::challenge
