#include "base/build_id.h"

#include <sys/stat.h>

#include <span>
#include <string_view>

#include "base/platform.h"
#include "base/process.h"
#include "base/text.h"

#ifdef __ELF__
#include <link.h>
#endif

namespace seamlint {

#ifdef __ELF__
namespace {

/// The linker's hash of the program, among a segment's notes.
std::string_view find_build_note(const char* notes, std::size_t size) {
  const auto padded = [](std::size_t length) { return (length + 3) / 4 * 4; };
  for (std::size_t at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
    const auto* note = reinterpret_cast<const ElfW(Nhdr)*>(notes + at);
    at += sizeof *note + padded(note->n_namesz);
    if (note->n_type == NT_GNU_BUILD_ID) return {notes + at, note->n_descsz};
    at += padded(note->n_descsz);
  }
  return {};
}

int read_build_note(dl_phdr_info* program, std::size_t /*size*/, void* into) {
  for (const ElfW(Phdr) & segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
    if (segment.p_type != PT_NOTE) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
    const auto* notes = reinterpret_cast<const char*>(program->dlpi_addr + segment.p_vaddr);
    static_cast<std::string*>(into)->append(find_build_note(notes, segment.p_memsz));
  }
  // The program comes first, and the rest are libraries.
  return 1;
}

}  // namespace
#endif

const std::string& build_id() {
  static const std::string id = [] {
    std::string identity;
#ifdef __ELF__
    ::dl_iterate_phdr(read_build_note, &identity);
#endif
    if (struct stat file{}; identity.empty() && ::stat(own_executable().c_str(), &file) == 0) {
      identity = fmt::format("{} {} {}", file.st_size, modified_at(file).tv_sec, modified_at(file).tv_nsec);
    }
    return fmt::format("{:016x}", std::hash<std::string>()(identity));
  }();
  return id;
}

}  // namespace seamlint
