// What only Windows has: shares, drives, files that are held open, command lines, and its own workers.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <thread>

#include "base/files.h"
#include "base/hash.h"
#include "base/windows/test_support.h"
#include "base/windows/win32.h"

namespace hullcheck::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

std::string answer_as_told(std::string_view request) {
  if (request == "crash") RaiseException(STATUS_ACCESS_VIOLATION, 0, 0, nullptr);
  if (request == "abort") std::abort();
  if (request == "hang") Sleep(INFINITE);
  if (request == "print") std::puts("noise"), std::fflush(stdout);
  if (request == "hog") {
    os::limit_memory(32);
    const std::string hoard(200 * megabyte, 'x');
    Sleep(hoard.size());
  }
  return std::string(request);
}

// The replies, until there are as many as asked for or the worker has gone.
std::vector<std::string> replies_of(os::Worker& worker, size_t count) {
  std::vector<std::string> replies;
  while (worker.receive([&](std::string reply) { replies.push_back(std::move(reply)); }) &&
         replies.size() < count)
    os::Worker::wait_for_any({&worker}, 50ms);
  return replies;
}

std::string failure_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return {};
}

TEST(WindowsPaths, EverySpellingGivesForwardSlashes) {
  for (const auto& [typed, text] : {std::pair(R"(C:\Art\거실\bed 🛏.fbx)", "C:/Art/거실/bed 🛏.fbx"),
                                    std::pair(R"(\\?\C:\Art\old\..\bed.fbx)", "C:/Art/bed.fbx"),
                                    std::pair(R"(\\studio\art\old\..\bed.fbx)", "//studio/art/bed.fbx"),
                                    std::pair(R"(\\?\UNC\studio\art\bed.fbx)", "//studio/art/bed.fbx"),
                                    std::pair("//studio/art", "//studio/art")}) {
    EXPECT_TRUE(path_from(typed).is_absolute()) << typed;
    EXPECT_EQ(text_of(absolute_normal(path_from(typed))), text);
  }
  EXPECT_EQ(native_text_of(path_from("//studio/art") / "bed.fbx"), R"(\\studio\art\bed.fbx)");
  EXPECT_EQ(text_of(path_from("caf\xE9")), "caf\xEF\xBF\xBD");  // As in a texture's name from an old tool.
}

// An upward search for a config file must stop at the share, or it would look on the network for a server
// with the config file's name.
TEST(WindowsPaths, NothingLiesAboveAShare) {
  const Path above = path_from("//studio/art").parent_path();
  EXPECT_FALSE(above.has_relative_path());
  EXPECT_FALSE(os::long_name(above / "hullcheck.toml").starts_with(LR"(\\?\UNC)"));
}

TEST(WindowsPaths, LongOnesReachWindowsInTheFormThatItAllows) {
  EXPECT_EQ(os::long_name("C:/Art/./old/../bed.fbx"), LR"(\\?\C:\Art\bed.fbx)");
  EXPECT_EQ(os::long_name(path_from("//studio/art/bed.fbx")), LR"(\\?\UNC\studio\art\bed.fbx)");
  EXPECT_TRUE(os::long_name(std::string(300, 'x') + "/a").starts_with(LR"(\\?\)"));
  EXPECT_EQ(os::status_of("NUL").kind, os::FileKind::other);
}

TEST(WindowsPaths, NamesInAnyCaseAreOneFile) {
  const os::ScratchFolder here;
  os::write_file(here.path() / "Art/Bed.fbx", "bed");
  EXPECT_EQ(real_path(here.path() / "ART/bed.FBX"), here.path() / "Art/Bed.fbx");
  EXPECT_EQ(real_path(here.path() / "art/new/x"), here.path() / "Art/new/x");
  EXPECT_TRUE(os::is_same_file(here.path() / "art/bed.fbx", here.path() / "Art/Bed.fbx"));
}

TEST(HeldFiles, AreWaitedForBriefly) {
  const os::ScratchFolder here;
  const Path file = here.path() / "bed.fbx";
  os::write_file(file, "old");
  const auto scan = [&] {
    return std::jthread([held = os::open_existing(file, GENERIC_READ, 0)] { Sleep(100); });
  };
  std::jthread scanner = scan();
  EXPECT_EQ(read_file(file), "old");
  scanner = scan();
  os::StagedFile staged(file, "new");
  staged.exchange();
  EXPECT_EQ(read_file(file) + read_file(staged.path()), "newold");
}

TEST(HeldFiles, GetAClearErrorAndLoseNothing) {
  const os::ScratchFolder here;
  const Path file = here.path() / "bed.fbx";
  os::write_file(file, "old");
  {
    const os::Handle editor = os::open_existing(file, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ);
    EXPECT_TRUE(os::is_open_for_writing(file));
    EXPECT_THAT(failure_of([&] { os::StagedFile(file, "new").exchange(); }),
                HasSubstr("bed.fbx: another program"));
    EXPECT_THAT(failure_of([&] { os::write_file(file, "new"); }), HasSubstr("bed.fbx: another program"));
  }
  {
    const os::Handle scanner = os::open_existing(file, GENERIC_READ, 0);
    EXPECT_THAT(failure_of([&] { checked_hash_of_file(file); }), HasSubstr("bed.fbx: another program"));
  }
  EXPECT_FALSE(os::is_open_for_writing(file));
  EXPECT_EQ(entries_of(here.path()), std::vector{file});
  EXPECT_EQ(read_file(file), "old");
}

RC_GTEST_PROP(WindowsPrograms, GetTheirArgumentsAsTheyWere, ()) {
  const auto piece = rc::gen::element<std::string>("\\", "\"", " ", "&", "%PATH%", "^", "*", "침대", "a");
  std::vector<std::string> words{native_text_of(os::own_program()), "--echo"};
  std::string expected;
  for (const auto& pieces : *rc::gen::resize(6, rc::gen::container<std::vector<std::vector<std::string>>>(
                                                    rc::gen::container<std::vector<std::string>>(piece))))
    expected += words.emplace_back(fmt::format("{}", fmt::join(pieces, ""))) + "\n";
  RC_ASSERT(os::run_program(words, true).output == expected);
}

TEST(WindowsPrograms, AreNeverTakenFromTheCurrentFolder) {
  const os::ScratchFolder here;
  const Path before = os::current_folder();
  os::write_file(here.path() / "check out.cmd", "@exit /b 7\r\n");
  os::set_current_folder(here.path());
  EXPECT_EQ(os::run_program({"check out"}).code, os::could_not_start);
  EXPECT_EQ(os::run_program({R"(.\check out)", "a&exit 9"}).code, 7);
  os::set_current_folder(before);
}

TEST(WindowsWorkers, AnswerInOrderWhateverTheSizeAndWhateverTheyPrint) {
  os::Worker worker;
  const std::vector<std::string> requests{"print", std::string(3 * megabyte, '\n'), "", "last"};
  for (const std::string& request : requests) worker.send(request);
  EXPECT_TRUE(replies_of(worker, requests.size()) == requests);
}

TEST(WindowsWorkers, SayHowTheyEnded) {
  for (const auto& [request, cause] : {std::pair("crash", "access violation"),
                                       std::pair("abort", "exit code 1"), std::pair("hog", "memory")}) {
    os::Worker worker;
    worker.send(request);
    EXPECT_THAT(replies_of(worker, 1), testing::IsEmpty());
    const os::Worker::End end = worker.stop();
    EXPECT_EQ(end.out_of_memory ? "memory" : end.cause, cause);
  }
}

TEST(WindowsWorkers, CanBeStoppedWhenTheyHang) {
  os::Worker worker;
  for (const char* request : {"first", "hang"}) worker.send(request);
  EXPECT_THAT(replies_of(worker, 1), testing::ElementsAre("first"));
  worker.stop();
  EXPECT_THAT(replies_of(worker, 1), testing::IsEmpty());
}

}  // namespace

void play_a_part(const std::vector<std::string>& arguments) {
  os::prepare_process();
  if (arguments.empty()) return;
  if (arguments.front() == os::worker_flag) os::serve(answer_as_told);
  if (arguments.front() != "--echo") return;
  for (const std::string& word : std::span(arguments).subspan(1)) os::write_text(stdout, word + "\n");
  std::exit(EXIT_SUCCESS);
}

}  // namespace hullcheck::test
