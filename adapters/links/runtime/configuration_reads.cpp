#include <algorithm>
#include <set>

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/words.h"
#include "adapters/links/runtime/reads.h"
#include "adapters/links/runtime/spring.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::runtime {
namespace {

/// An upper-case `${X}`, `${env:X}` or `$X`.
struct Slot {
  Span span;
  std::string_view name;
  bool has_braces = false;
  bool has_default = false;
};

/// Comments hold none, and one in another's default has a default too.
std::vector<Slot> slots_in(Span within) {
  static const Regex slot(R"((\$+)(?:\{(?:env:)?([A-Z][A-Z0-9_]*)([:}-])|([A-Z][A-Z0-9_]*)\b))");
  std::vector<Slot> slots;
  for (const std::string_view line :
       split_lines(within.has_lines() ? within.text() : within.source->text())) {
    if (!contains(line, "$") || trim(line).starts_with('#') || trim(line).starts_with("//")) continue;
    const std::string_view code = before(line, " #");
    for (auto found = slot.find(code); !found.empty();
         found = slot.find(code, found[0].data() + found[0].size() - code.data())) {
      const std::string_view lead = code.substr(0, found[0].data() - code.data());
      const bool is_nested = contains(lead, "${") && !contains(after_last(lead, "${"), "}");
      const bool has_braces = found[4].empty();
      if (found[1].size() > 1) continue;
      slots.push_back({within.source->span_of(found[0]), found[has_braces ? 2 : 4], has_braces,
                       is_nested || (has_braces && found[3] != "}")});
    }
  }
  return slots;
}

struct FileSlots {
  explicit FileSlots(const File& file)
      : all(file.may_be_text() && file.holds("$") ? slots_in(file.whole()) : std::vector<Slot>()) {}

  std::vector<Slot> all;
};

class ConfigurationReader {
 public:
  explicit ConfigurationReader(const Program& program) : program_(program) {}

  std::vector<EnvRead> read() {
    const std::vector<const Run*> runs = program_.starts();
    for (std::size_t index = 0; index < runs.size(); ++index) {
      if (runs[index]->command.program == "envsubst")
        read_envsubst(*runs[index], index > 0 ? runs[index - 1] : nullptr);
    }
    if (const SpringSettings* settings = spring_settings_of(program_)) read_spring(*settings);
    read_prisma(runs);
    read_nginx_templates();
    if (program_.container != nullptr && program_.container->service != nullptr) read_mounts();
    return std::move(reads_);
  }

 private:
  void add(const Slot& slot, std::string_view language, bool is_required,
           const docker::Environment& variables) {
    reads_.push_back({&program_, slot.span, std::string(slot.name), language,
                      is_required && !slot.has_default, variables});
  }

  void read_envsubst(const Run& run, const Run* previous) {
    const docker::Command& command = run.command;
    const bool is_piped = command.inputs.empty() && previous != nullptr && previous->command.program == "cat";
    for (const shell::Text& input : is_piped ? previous->command.arguments : command.inputs) {
      const File* file = run.moment.contents().find(docker::image_path(command.directory, input.value));
      if (file == nullptr || !read_files_.insert(file).second) continue;
      for (const Slot& slot : file->get<FileSlots>().all) {
        const bool is_listed =
            command.arguments.empty() || has_word(command.arguments.back().value, slot.name);
        if (is_listed) add(slot, "template", command.is_certain(), command.variables);
      }
    }
  }

  void read_spring(const SpringSettings& settings) {
    const docker::Command& command = settings.run->command;
    for (const SpringProperty& property : settings.properties) {
      for (const Slot& slot : slots_in(property.span)) {
        const bool is_property = has_item(settings.properties, slot.name, &SpringProperty::key) ||
                                 contains(command.text, slot.name);
        if (!slot.has_braces || is_property) continue;
        add(slot, "spring", property.is_in_force && settings.is_complete && command.is_certain(),
            command.variables);
      }
    }
  }

  void read_prisma(const std::vector<const Run*>& runs) {
    static const Regex source(R"re((?m)^\s*(url|directUrl)\s*=\s*(env\("(\w+)"\)))re");
    const auto migrates = [](const Run* run) {
      return contains(run->command.text, "prisma migrate") || contains(run->command.text, "prisma db push");
    };
    const auto migration = std::ranges::find_if(runs, migrates);
    const auto has_client = [](const Start& start) {
      return start.sources->language == "javascript" && start.sources->holds("new PrismaClient()");
    };
    if (runs.empty() || program_.repo().files_named("schema.prisma").empty()) return;
    const auto client = std::ranges::find_if(code_of(program_), has_client);
    const Run* run = migration != runs.end()             ? *migration
                     : client != code_of(program_).end() ? client->run
                                                         : nullptr;
    const File* schema =
        run != nullptr
            ? run->moment.contents().find(join_path(run->command.directory, "prisma/schema.prisma"))
            : nullptr;
    const std::string_view text = schema != nullptr ? schema->text() : "";
    for (auto found = source.find(text); !found.empty();
         found = source.find(text, found[0].data() + found[0].size() - text.data())) {
      const bool is_needed = run->command.is_certain() && (found[1] == "url" || migration != runs.end());
      add({schema->span_of(found[2]), found[3]}, "prisma", is_needed, run->command.variables);
      reads_.back().start = client != code_of(program_).end() ? &*client : nullptr;
    }
  }

  /// The image's own entry point fills these in, and nginx refuses a name that is left.
  void read_nginx_templates() {
    const docker::ImageReference* base = program_.base();
    if (base == nullptr || !base->short_name().starts_with("nginx")) return;
    const bool keeps_entry_point =
        (program_.process == nullptr || program_.process->stage().config.entrypoint.is_unknown()) &&
        (program_.container == nullptr || program_.container->entrypoint.is_absent());
    const bool is_prepared =
        !program_.files_under("docker-entrypoint.d").empty() || program_.starts().size() > 1;
    for (const docker::ImageFile& file : program_.files_under("etc/nginx/templates")) {
      if (!file.path.ends_with(".template") || !read_files_.insert(file.source).second) continue;
      for (const Slot& slot : file.source->get<FileSlots>().all) {
        add(slot, "template", keeps_entry_point && !is_prepared && slot.has_braces, program_.variables());
      }
    }
  }

  /// A file of whose placeholders two are given is one that the program expands.
  void read_mounts() {
    for (const deploy::Mount& mount : program_.container->mounts) {
      const File* file = mount.source ? program_.repo().find(*mount.source) : nullptr;
      const bool is_configuration =
          file != nullptr && is_one_of(extension(file->path()), {".yml", ".yaml", ".json", ".toml", ".conf",
                                                                 ".cfg", ".ini", ".xml", ".properties"});
      if (!is_configuration || !read_files_.insert(file).second) continue;
      std::set<std::string_view> given;
      for (const Slot& slot : file->get<FileSlots>().all) {
        if (slot.has_braces && program_.variables().find(slot.name)) given.insert(slot.name);
      }
      for (const Slot& slot : file->get<FileSlots>().all) {
        if (slot.has_braces && !given.empty()) add(slot, "template", given.size() >= 2, program_.variables());
      }
    }
  }

  const Program& program_;
  std::set<const File*> read_files_;
  std::vector<EnvRead> reads_;
};

}  // namespace

std::vector<EnvRead> configuration_reads(const Program& program) {
  return ConfigurationReader(program).read();
}

}  // namespace seamlint::runtime
