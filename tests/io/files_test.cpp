#include "io/files.hpp"

#include <gmock/gmock.h>

#include "io/error.hpp"
#include "support/sandbox.hpp"

namespace ortholap::io {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Files, AWriteMakesItsFoldersAndLeavesNothingElse) {
  const test::Sandbox sandbox;
  write_atomically(sandbox / "a/b/file", "old");
  write_atomically(sandbox / "a/b/file", std::string("n\0w", 3));
  EXPECT_EQ(read_file(sandbox / "a/b/file", 3), std::string("n\0w", 3));
  EXPECT_EQ(std::distance(fs::directory_iterator(sandbox / "a/b"), {}), 1);
}

TEST(Files, AWriteKeepsLinksAndPermissions) {
  const test::Sandbox sandbox;
  fs::permissions(sandbox.write("real", "old"), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("real", sandbox / "link");
  write_atomically(sandbox / "link", "new");
  EXPECT_TRUE(fs::is_symlink(sandbox / "link"));
  EXPECT_EQ(sandbox.read("real"), "new");
  EXPECT_EQ(fs::status(sandbox / "real").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(Files, AWriteToAnOpenDescriptorAddsToIt) {
  const test::Sandbox sandbox;
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> log(std::fopen(sandbox.write("log", "old").c_str(), "a"),
                                                            std::fclose);
  write_atomically("/dev/fd/" + std::to_string(fileno(log.get())), " new");
  EXPECT_EQ(sandbox.read("log"), "old new");
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
  const test::Sandbox sandbox;
  sandbox.write("file", "12345");
  EXPECT_THAT([&] { read_file(sandbox / "absent", 10); },
              ThrowsMessage<InputError>(HasSubstr("absent: cannot be read")));
  EXPECT_THAT([&] { read_file(sandbox / "file", 4); }, ThrowsMessage<InputError>(HasSubstr("larger than the limit")));
  EXPECT_THAT([&] { read_file("/dev/zero", kMebibyte); }, ThrowsMessage<InputError>(HasSubstr("limit of 1 MB")));
  EXPECT_THROW(read_file(sandbox.dir(), kMebibyte), InputError);
  EXPECT_THAT([&] { write_atomically(sandbox / "file/below", ""); },
              ThrowsMessage<WorkError>(HasSubstr("cannot be written")));
}

TEST(Files, SettingAsideNeverOverwrites) {
  const test::Sandbox sandbox;
  set_aside(sandbox.write("file", "first"));
  set_aside(sandbox.write("file", "second"));
  EXPECT_EQ(sandbox.read("file.damaged"), "first");
  EXPECT_EQ(sandbox.read("file.damaged-2"), "second");
}

}  // namespace
}  // namespace ortholap::io
