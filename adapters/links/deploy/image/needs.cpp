#include "adapters/links/deploy/image/needs.h"

#include <algorithm>

#include "adapters/core/formats/command_effects.h"
#include "adapters/core/formats/package_script.h"
#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/deploy/image/follower.h"
#include "adapters/links/deploy/image/outputs.h"
#include "adapters/links/deploy/image/system.h"
#include "adapters/links/deploy/packages.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using docker::Command;
using shell::Text;

Need need_of(const Run& run, std::string_view kind, const Text& word, Truth is_met) {
  return {&run, kind, place_of_word(word.written ? word.written : run.command.span, word.value), word.value,
          is_met};
}

Truth has_any(const Contents& contents, const Partial<std::string>& places) {
  Truth found = places.complete ? Truth::no : Truth::unknown;
  for (auto place = places.begin(); place != places.end() && found != Truth::yes; ++place) {
    found = either(found, contents.has(*place));
  }
  return found;
}

/// A bare name is that of a package's program, unless it is a script's or that of something built here.
bool is_own_program(const Text& word, const Contents& contents) {
  return is_one_of(extension(word.value), {".sh", ".py"}) ||
         std::ranges::any_of(contents.writes(), [&](const Write& write) {
           return write.source != nullptr && write.kind == Write::Kind::file &&
                  file_name(write.path) == word.value;
         });
}

std::optional<Need> package_script_need(const Run& run) {
  const std::optional<shell::PackageScript> script = shell::package_script_of(run.command);
  if (!script || script->member || script->may_be_program || !script->name.is_known()) return std::nullopt;
  const std::optional<PlacedPackage> placed = package_of(run);
  if (!placed || contains(run.command.text, "--if-present")) return std::nullopt;
  const Contents contents = run.moment.contents();
  const auto rewrites_it = [&](const Write& write) {
    return write.path == join_path(placed->directory, "package.json");
  };
  Truth is_met = truth(has_item(placed->package->scripts, script->name.value, &manifest::NpmScript::name));
  if (script->name.value == "start")
    is_met = either(is_met, contents.has(join_path(placed->directory, "server.js")));
  if (is_met == Truth::no && std::ranges::any_of(contents.writes(), rewrites_it)) is_met = Truth::unknown;
  return need_of(run, "npm script", script->name, is_met);
}

/// Where a call of pip asks for a package from git: among its words, or in a requirements file of the image.
std::optional<Span> git_requirement(const Run& run) {
  static const Regex address(R"((?m)^[^#;\n]*?(git\+(?:https?|ssh)://)[^;\n]*$)");
  if (!pip_install_line(run.command)) return std::nullopt;
  if (address.is_found_in(run.command.text)) return run.command.span;
  for (const Text& word : shell::effects_of(run.command).reads) {
    const File* list = run.moment.contents().find(docker::image_path(run.command.directory, word.value));
    const auto found = address.find(list != nullptr ? list->text() : "");
    if (!found.empty() && std::ranges::none_of(run.moment.trace->runs, [](const Run& other) {
          return is_one_of(other.command.program, {"sed", "grep"});
        }))
      return list->span_of(found[1]);
  }
  return std::nullopt;
}

}  // namespace

std::vector<Need> targets_of(const Run& run) {
  const Command& command = run.command;
  const Contents contents = run.moment.contents();
  std::vector<Need> needs;
  const auto add = [&](std::string_view kind, const Text& word, const Partial<std::string>& places) {
    if (as_pattern(word.value) == word.value && word.is_known() && !contains(word.value, "$")) {
      needs.push_back(need_of(run, kind, word, has_any(contents, places)));
    }
  };
  if (const std::optional<Text> script = script_word(command)) {
    add(extension(script->value).empty() ? "program" : "script", *script, places_of_script(command, *script));
  } else if (!command.is_module() && is_own_program(command.word, contents)) {
    add(extension(command.word.value).empty() ? "program" : "script", command.word,
        places_of_script(command, command.word));
  }
  if (const Text* jar = jar_word(command))
    add("jar", *jar, {{docker::image_path(command.directory, jar->value)}});
  for (const Text& word : go_package_words(command)) {
    add("Go package", word, {{docker::image_path(go_directory(command), word.value)}});
  }
  if (std::optional<Need> script = package_script_need(run)) needs.push_back(std::move(*script));
  return needs;
}

std::vector<Need> tools_of(const Run& run) {
  const Command& command = run.command;
  std::vector<Need> needs;
  const bool is_of_system = !contains(command.word.value, "/") || contains(command.word.value, "/bin/");
  if (is_listed_tool(command.program) && is_of_system && !command.is_module()) {
    needs.push_back(need_of(run, "tool", Text::of(command.program, command.word.written), Truth::unknown));
  }
  const bool is_direct =
      run.script != nullptr && script_word(command).value_or(command.word).value == command.word.value;
  if (const std::string_view name = is_direct ? interpreter_of(*run.script) : ""; is_listed_tool(name)) {
    needs.push_back({&run, "tool", run.script->span_of(name), std::string(name)});
  }
  if (const std::optional<Span> asked = git_requirement(run)) needs.push_back({&run, "tool", *asked, "git"});
  for (Need& need : needs) need.is_met = has_tool(run.moment.contents(), need.name);
  return needs;
}

std::optional<docker::IgnoreRule> exclusion_of(const Need& input) {
  const std::optional<docker::Context> context = docker::Context::of(input.run->moment.contents().build());
  if (input.source == nullptr || !context || !is_within(input.source->path(), context->directory()))
    return std::nullopt;
  const std::optional<Span> line =
      context->exclusion_of(relative_path(input.source->path(), context->directory()));
  return line ? std::optional(docker::IgnoreRule{*line}) : std::nullopt;
}

bool has_kin(const Need& target) {
  const Contents contents = target.run->moment.contents();
  const auto is_kin = [&](std::string_view path) {
    const auto is_script = [](std::string_view name) { return is_one_of(extension(name), {".py", ".sh"}); };
    return extension(path) == extension(target.name) || (is_script(path) && is_script(target.name)) ||
           (extension(target.name).empty() && is_one_of(extension(path), {".js", ".ts", ".go"}));
  };
  const auto is_output = [&](const Write& write) { return write.source != nullptr && is_kin(write.path); };
  return target.kind == "npm script" || std::ranges::any_of(contents.writes(), is_output) ||
         std::ranges::any_of(contents.list(""), is_kin, &docker::ImageFile::path);
}

}  // namespace seamlint::deploy
