#include "base/once.h"

namespace seamlint {

OncePerType::~OncePerType() {
  for (Cell* cell = head_.load(); cell != nullptr;) delete std::exchange(cell, cell->next);
}

OncePerType::Cell* OncePerType::find(const void* type) const {
  Cell* cell = head_.load(std::memory_order_acquire);
  while (cell != nullptr && cell->type != type) cell = cell->next;
  return cell;
}

OncePerType::Cell* OncePerType::insert(const void* type) const {
  auto cell = std::make_unique<Cell>(Cell{.type = type, .next = head_.load()});
  do {
    if (Cell* winner = find(type)) return winner;
  } while (!head_.compare_exchange_weak(cell->next, cell.get()));
  return cell.release();
}

}  // namespace seamlint
