// Finding files by name, which must give the same on every system.
#include "base/paths.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <thread>

#include "base/hash.h"
#include "base/os.h"
#include "base/text.h"

namespace hullcheck::test {
namespace {

std::string names_of(const std::vector<Path>& paths, const Path& folder) {
  std::string names;
  for (const Path& path : paths) names += text_of(path.lexically_relative(folder)) + ";";
  return names;
}

RC_GTEST_PROP(Paths, AReferenceInAnyCaseAndOfAnyLengthFindsItsFile, ()) {
  const os::ScratchFolder here;
  const auto name = rc::gen::element<std::string>("Art", "거실 TV", "A.b", std::string(120, 'X'));
  std::string relative = *name;
  for (int depth = *rc::gen::inRange(0, 5); depth > 0; --depth) relative += "/" + *name;
  const Path file = here.path() / path_from(relative);
  os::write_file(file, "bed");
  os::make_folder(here.path() / "Levels");

  RC_ASSERT(referred_to(here.path() / "Levels", path_from("./../" + lower_case(relative))) == file);
  RC_ASSERT(files_below(here.path()) == std::vector{file});
  RC_ASSERT(hash_of_file(file) == hash_of("bed"));
}

TEST(Paths, AMissingReferenceKeepsItsSpelling) {
  const os::ScratchFolder here;
  os::make_folder(here.path() / "Art");
  EXPECT_EQ(referred_to(here.path(), "art/Gone/bed.FBX"), here.path() / "Art/Gone/bed.FBX");
}

TEST(Paths, AReferenceFindsAFileThatHasJustAppearedInALargeFolder) {
  const os::ScratchFolder here;
  for (int i = 0; i < 150; ++i) os::write_file(here.path() / fmt::format("Art/Rock{}.fbx", i), "");
  EXPECT_EQ(referred_to(here.path(), "Art/rock7.fbx"), here.path() / "Art/Rock7.fbx");
  EXPECT_EQ(referred_to(here.path(), "Art/bed.fbx"), here.path() / "Art/bed.fbx");
  std::this_thread::sleep_for(std::chrono::milliseconds(20));  // A folder's times come from a coarse clock.
  os::write_file(here.path() / "Art/Bed.fbx", "");
  EXPECT_EQ(referred_to(here.path(), "Art/bed.fbx"), here.path() / "Art/Bed.fbx");
}

TEST(Paths, WildcardsMatchInAnyCaseAndPassOverHiddenNames) {
  const os::ScratchFolder here;
  for (const char* name :
       {"A/bed.FBX", "A/bed.glb", "A/._bed.fbx", "B/tv.fbx", "B/C/deep.fbx", ".git/old.fbx"})
    os::write_file(here.path() / name, "");
  const auto matches = [&](const char* pattern) {
    return names_of(paths_matching(here.path() / pattern), here.path());
  };
  EXPECT_EQ(matches("*/*.fbx"), "A/bed.FBX;B/tv.fbx;");
  EXPECT_EQ(matches("?/tv.fbx"), "B/tv.fbx;");
  EXPECT_EQ(matches("A/*.obj"), "");
}

TEST(Hashes, Md5IsThatOfItsSpecification) { EXPECT_EQ(md5_of("a"), "0cc175b9c0f1b6a831c399e269772661"); }

}  // namespace
}  // namespace hullcheck::test
