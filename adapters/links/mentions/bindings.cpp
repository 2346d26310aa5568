#include "adapters/links/mentions/bindings.h"

#include "adapters/links/commands/absence.h"
#include "adapters/links/mentions/lost_paths.h"
#include "adapters/links/mentions/mentions.h"

namespace seamlint::mentions {

void bind_mentions(engine::Bindings& bindings) {
  bindings.extend<Diff>().edge("lost_path_mention", mentions_of_lost_paths);
  bindings.type<Mention>("PathMention")
      .located(&Mention::span)
      .property("text", [](const Mention& mention) { return mention.span.text(); })
      .property("line_text", &Mention::line)
      .property("path", &Mention::path)
      .property("base", &Mention::base)
      .property("is_directory", [](const Mention& mention) { return mention.lost->is_folder(mention.path); })
      .property("has_namesake", &Mention::has_namesake)
      .property("is_new",
                [](const Mention& mention) {
                  return !mention.lost->had_line(file_of(mention.span), mention.line());
                })
      .property("moved_to", [](const Mention& mention) { return mention.lost->destination_of(mention.path); })
      .edge("source_file", [](const Mention& mention) { return &file_of(mention.span); })
      .edge("absence",
            [](const Mention& mention) { return commands::absence_of(repo_of(mention.span), mention.path); });
}

}  // namespace seamlint::mentions
