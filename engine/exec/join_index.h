#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/once.h"
#include "engine/graph/graph.h"

namespace seamlint::engine {

/// The rows of a join, found by the hash of their keys. A match is only a candidate: its filters still run.
class JoinIndex {
 public:
  using Row = std::uint32_t;

  struct Posting {
    std::uint32_t hash;
    Row row;
  };

  /// Halves a hash, and with it the memory that a probe misses in. Integers and addresses are their own
  /// hashes, so it also mixes them.
  static std::uint32_t shorten(std::size_t hash) { return (hash * 0x9E3779B97F4A7C15ULL) >> 32U; }

  /// A row that can make a fold incomplete but never counts: a key is unknown, or it stands for the
  /// neighbours that an incomplete edge may lack.
  struct Gap {
    Row row;
    /// The `expand` of the join's `build` that was incomplete; nothing for an unknown key.
    std::optional<std::uint32_t> step;
  };

  explicit JoinIndex(std::size_t width) : width_(width) {}

  /// Adds the vertices of `scopes` as a row, for the three calls below to file.
  Row add_row(std::span<const Vertex> slots, std::span<const std::uint32_t> scopes, bool is_doubtful);
  void post(std::size_t hash, Row row) { postings_.push_back({shorten(hash), row}); }
  void post_everywhere(Row row) { wildcards_.push_back({0, row}); }
  void add_gap(Gap gap) { gaps_.push_back(gap); }

  /// Keeps each row only under the hash that the fewest rows share.
  void keep_rarest_postings();
  /// Ends the filling.
  void seal();

  std::size_t size() const { return is_doubtful_.size(); }
  std::span<const Vertex> vertices(Row row) const { return {vertices_.data() + row * width_, width_}; }
  bool is_doubtful(Row row) const { return is_doubtful_[row]; }
  /// In row order. It may hold postings of other hashes too.
  std::span<const Posting> bucket(std::size_t hash) const;
  std::span<const Posting> wildcards() const { return wildcards_; }
  std::span<const Gap> gaps() const { return gaps_; }

 private:
  std::size_t bucket_of(std::uint32_t hash) const { return hash >> (32 - bucket_bits_); }

  std::size_t width_;
  std::vector<Vertex> vertices_;
  std::vector<bool> is_doubtful_;
  std::vector<Posting> postings_;
  std::vector<std::uint32_t> bucket_starts_;
  unsigned bucket_bits_ = 1;
  std::vector<Posting> wildcards_;
  std::vector<Gap> gaps_;
};

/// Walks several buckets of an index as one list, in row order and with each row once.
class Matches {
 public:
  void clear() { cursors_.clear(); }
  void add(std::span<const JoinIndex::Posting> postings, std::size_t hash);
  std::optional<JoinIndex::Row> next();

 private:
  struct Cursor {
    std::span<const JoinIndex::Posting> rest;
    std::uint32_t hash;
  };

  std::vector<Cursor> cursors_;
};

struct VertexHash {
  std::size_t operator()(Vertex vertex) const { return std::hash<const void*>()(vertex.object); }
};

/// The indexes of a session, so that queries with the same join fill one.
struct SharedIndexes {
  OnceMap<std::string, OnceMap<Vertex, JoinIndex, VertexHash>> by_signature;
};

}  // namespace seamlint::engine
