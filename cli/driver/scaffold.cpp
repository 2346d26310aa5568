#include "cli/driver/scaffold.h"

#include "base/disk.h"
#include "base/embedded.h"
#include "base/text.h"
#include "cli/driver/console.h"
#include "cli/driver/files.h"

namespace seamlint::driver {

void write_new_lint(const Project& project, const std::string& id) {
  project.library().require_free_id(id);
  constexpr std::string_view prefix = "cli/driver/new-lint/NAME";
  const auto path_of = [&](const EmbeddedFile& file) {
    return fmt::format("{}/{}{}", own_lints_folder, id, without_prefix(file.path, prefix));
  };
  for (const EmbeddedFile& file : embedded_files(prefix)) {
    require_inside(project.root(), path_of(file));
    if (exists(project.root() / path_of(file))) {
      throw Error(fmt::format("`{}` exists already", path_of(file)), "choose another name");
    }
  }
  for (const EmbeddedFile& file : embedded_files(prefix)) {
    write_file(project.root() / path_of(file), replace_all(file.text, "GROUP/NAME", id));
    print_error(fmt::format("wrote {}\n", path_of(file)));
  }
  print_error(fmt::format("next: edit them, run `seamlint test`, then `seamlint check --select {}`\n", id));
}

}  // namespace seamlint::driver
