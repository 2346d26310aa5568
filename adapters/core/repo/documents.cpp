#include "adapters/core/repo/documents.h"

#include "adapters/core/formats/hcl.h"
#include "adapters/core/formats/likely_cause.h"
#include "adapters/core/formats/xml.h"
#include "adapters/core/repo/cached.h"

namespace seamlint {
namespace {

struct DocumentFormat {
  std::string_view name;
  Document (*parse)(const Source&);
};

template <const DocumentFormat& Format>
struct ParsedDocument {
  static constexpr std::string_view cache_name = Format.name;
  static ParsedDocument parse(const Source& source) { return {Format.parse(source)}; }

  Document document;

  auto fields() { return std::tie(document); }
};

/// Raises the notice, once.
template <const DocumentFormat& Format>
struct NoticedDocument {
  explicit NoticedDocument(const File& file) : document(&cached<ParsedDocument<Format>>(file).document) {
    // A file that cannot be read parses as an empty one, and has its notice already.
    const bool is_empty = document->root().children.empty();
    if (is_empty && !file.is_readable()) {
      document = &unreadable;
      unreadable.problem = Diagnostic{file.whole(), "could not be read"};
    } else if (document->problem) {
      file.repo().notice(with_likely_cause(*document->problem));
    }
  }

  const Document* document;
  Document unreadable;
};

constexpr DocumentFormat yaml_format{"yaml", parse_yaml};
constexpr DocumentFormat toml_format{"toml", parse_toml};
constexpr DocumentFormat json_format{"json", parse_json};
constexpr DocumentFormat ini_format{"ini", parse_ini};
constexpr DocumentFormat xml_format{"xml", parse_xml};
constexpr DocumentFormat hcl_format{"hcl", parse_hcl};

/// It may hold secrets, so it is not cached.
struct Dotenv {
  explicit Dotenv(const File& file) : document(parse_dotenv(file)) {
    if (document.problem) file.repo().notice(*document.problem);
  }

  Document document;
};

}  // namespace

const Document& yaml_of(const File& file) { return *file.get<NoticedDocument<yaml_format>>().document; }
const Document& toml_of(const File& file) { return *file.get<NoticedDocument<toml_format>>().document; }
const Document& json_of(const File& file) { return *file.get<NoticedDocument<json_format>>().document; }
const Document& ini_of(const File& file) { return *file.get<NoticedDocument<ini_format>>().document; }
const Document& dotenv_of(const File& file) { return file.get<Dotenv>().document; }
const Document& xml_of(const File& file) { return *file.get<NoticedDocument<xml_format>>().document; }
const Document& hcl_of(const File& file) { return *file.get<NoticedDocument<hcl_format>>().document; }

}  // namespace seamlint
