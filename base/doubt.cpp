#include "base/doubt.h"

namespace seamlint {

bool parts_fit(std::span<const std::string> known_parts, std::string_view text) {
  if (known_parts.empty()) return true;
  if (!text.starts_with(known_parts.front())) return false;
  text.remove_prefix(known_parts.front().size());
  if (known_parts.size() == 1) return text.empty();
  for (const std::string& part : known_parts.subspan(1, known_parts.size() - 2)) {
    const std::size_t at = text.find(part);
    if (at == std::string_view::npos) return false;
    text.remove_prefix(at + part.size());
  }
  return text.ends_with(known_parts.back());
}

Doubt::Doubt(std::string cause, Span place, std::vector<std::string> known_parts) {
  if (known_parts.size() == 1) known_parts.emplace_back();
  details_ = std::make_shared<const Details>(Details{std::move(cause), place, std::move(known_parts)});
}

Doubt Doubt::cause() const {
  return details_ == nullptr || details_->known_parts.empty() ? *this
                                                              : Doubt(details_->cause, details_->place);
}

}  // namespace seamlint
