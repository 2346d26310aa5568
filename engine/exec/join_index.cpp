#include "engine/exec/join_index.h"

#include <bit>
#include <numeric>
#include <unordered_map>

namespace seamlint::engine {

JoinIndex::Row JoinIndex::add_row(std::span<const Vertex> slots, std::span<const std::uint32_t> scopes,
                                  bool is_doubtful) {
  for (const std::uint32_t scope : scopes) vertices_.push_back(slots[scope]);
  is_doubtful_.push_back(is_doubtful);
  return static_cast<Row>(size() - 1);
}

void JoinIndex::keep_rarest_postings() {
  std::unordered_map<std::size_t, std::size_t> uses;
  for (const Posting& posting : postings_) ++uses[posting.hash];
  std::vector<Posting> kept;
  for (const Posting& posting : postings_) {
    if (kept.empty() || kept.back().row != posting.row) {
      kept.push_back(posting);
    } else if (uses[posting.hash] < uses[kept.back().hash]) {
      kept.back() = posting;
    }
  }
  postings_ = std::move(kept);
}

void JoinIndex::seal() {
  bucket_bits_ = static_cast<unsigned>(std::bit_width(postings_.size() / 2 + 1));
  bucket_starts_.assign((std::size_t{1} << bucket_bits_) + 1, 0);
  for (const Posting& posting : postings_) ++bucket_starts_[bucket_of(posting.hash)];
  std::inclusive_scan(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());

  std::vector<Posting> sorted(postings_.size());
  for (auto posting = postings_.rbegin(); posting != postings_.rend(); ++posting) {
    sorted[--bucket_starts_[bucket_of(posting->hash)]] = *posting;
  }
  postings_ = std::move(sorted);
}

std::span<const JoinIndex::Posting> JoinIndex::bucket(std::size_t hash) const {
  const std::size_t at = bucket_of(shorten(hash));
  return {postings_.data() + bucket_starts_[at], postings_.data() + bucket_starts_[at + 1]};
}

void Matches::add(std::span<const JoinIndex::Posting> postings, std::size_t hash) {
  if (!postings.empty()) cursors_.push_back({postings, JoinIndex::shorten(hash)});
}

std::optional<JoinIndex::Row> Matches::next() {
  std::optional<JoinIndex::Row> lowest;
  for (auto& [rest, hash] : cursors_) {
    while (!rest.empty() && rest.front().hash != hash) rest = rest.subspan(1);
    if (!rest.empty() && (!lowest || rest.front().row < *lowest)) lowest = rest.front().row;
  }
  for (Cursor& cursor : cursors_) {
    while (!cursor.rest.empty() && cursor.rest.front().row == lowest) cursor.rest = cursor.rest.subspan(1);
  }
  return lowest;
}

}  // namespace seamlint::engine
