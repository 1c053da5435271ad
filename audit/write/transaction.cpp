#include "audit/write/transaction.h"

#include <deque>
#include <iomanip>
#include <sstream>

#include "base/hash.h"
#include "base/os.h"

namespace hullcheck {
namespace {

void make_writable(const Path& path, const std::string& checkout_command) {
  if (os::is_writable(path)) return;
  std::vector<std::string> words;
  std::istringstream stream(checkout_command);
  for (std::string word;
       stream >> std::ws && stream >> std::quoted(word, stream.peek() == '\'' ? '\'' : '"', '\0');)
    words.push_back(word);
  const Path name = path.filename();
  if (words.empty()) refuse_to_write("{} is read-only; check it out, or pass --checkout-command", name);
  // The path is absolute, so that it cannot be mistaken for a flag.
  words.push_back(native_text_of(os::current_folder() / path));
  if (const int code = os::run_program(words).code; code != 0)
    refuse_to_write("{} is read-only, and the checkout command failed with exit code {}", name, code);
  if (!os::is_writable(path)) refuse_to_write("{} is still read-only after the checkout command", name);
}

// Replaces one file. Checking the old file and then renaming over it would lose a save made between the two
// steps. So the files are swapped first, and the displaced file is checked afterwards.
struct Swap {
  const Replacement& file;
  std::string old_hash;  // Empty where there is no file yet.
  os::StagedFile staged{file.target, file.bytes};

  // Keeps the displaced file under a name that the user will see, and returns that name.
  Path rescue() {
    const Path kept = staged.release();
    Path name = file.target;
    name += path_from(".saved-" + hash_of_file(kept).substr(0, 8));
    try {
      os::move_file(kept, name);
    } catch (const std::system_error&) {
      return short_name(kept);
    }
    return short_name(name);
  }

  // Undoes the swap. Returns a remark for the user if a save had to be kept under another name.
  std::string put_back() {
    if (old_hash.empty()) {
      if (hash_of_file(file.target) == hash_of(file.bytes)) os::remove_file(file.target);
      return {};
    }
    try {
      staged.exchange();
      if (hash_of_file(staged.path()) == hash_of(file.bytes)) return {};
      staged.exchange();  // Another program saved the file again meanwhile, so that later save goes back.
    } catch (const std::system_error& error) {
      refuse_to_write("{}; the other version of the file is in {}", error.what(), rescue());
    }
    return fmt::format("; an earlier save of it is in {}", rescue());
  }

  void put_in() {
    if (old_hash.empty()) {
      if (!staged.create_target()) refuse_as_changed(file.target);
      return;
    }
    staged.exchange();
    // A program that has the old file open would keep writing to a file that is about to be deleted.
    const bool is_open = os::is_open_for_writing(staged.path());
    if (hash_of_file(staged.path()) != old_hash) refuse_as_changed(file.target, put_back());
    if (is_open)
      refuse_to_write("{} is open for writing in another program{}", short_name(file.target), put_back());
  }
};

}  // namespace

void refuse_as_changed(const Path& target, const std::string& remark) {
  throw FileChanged(fmt::format("{} changed while hullcheck was working on it, and was left as it is{}",
                                short_name(target), remark));
}

void commit(const Transaction& transaction) {
  std::set<Path> folders;
  for (const Replacement& file : transaction.files) {
    if (os::is_link(file.target) && !os::exists(file.target))
      refuse_to_write("{} is a link to a file that does not exist", file.target);
    if (os::exists(file.target) && !os::is_file(file.target))
      refuse_to_write("{} is not a regular file", file.target);
    if (os::exists(file.target)) make_writable(file.target, transaction.checkout_command);
    folders.insert(real_path(file.target.parent_path()));
  }
  std::deque<os::FolderLock> locks;  // Taken in sorted order, so that two runs cannot wait for each other.
  for (const Path& folder : folders) {
    os::make_folders(folder);
    locks.emplace_back(folder);
  }

  const os::Uninterrupted guard;
  std::vector<Swap> swaps;
  swaps.reserve(transaction.files.size());
  for (const Replacement& file : transaction.files) {
    // Hash after the checkout, because the checkout may fetch a newer revision.
    std::string now = checked_hash_of_file(file.target);
    if (now != file.expected.value_or(now)) refuse_as_changed(file.target);
    swaps.push_back({file, std::move(now)});
  }
  transaction.before_swapping();
  size_t done = 0;
  try {
    for (; done < swaps.size(); ++done) swaps[done].put_in();
  } catch (const std::runtime_error& error) {
    std::string remarks;
    while (done > 0) remarks += swaps[--done].put_back();
    if (remarks.empty()) throw;
    refuse_to_write("{}{}", error.what(), remarks);
  }
}

}  // namespace hullcheck
