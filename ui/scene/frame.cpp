#include "ui/scene/frame.h"

namespace stridelab::scene {
namespace {

const explain::Link* link_in(const explain::Reading& reading, int figure) {
  const auto place = static_cast<size_t>(figure);
  return place < reading.links.size() && reading.links[place] ? &*reading.links[place] : nullptr;
}

}  // namespace

Frame::Frame(const explain::Diagram& diagram, Position position)
    : diagram_(diagram), position_(std::move(position)) {
  current_ = position_.pinned ? position_.pinned : step().cell;
  if (current_) {
    resting_ = explain::read_cell(diagram_, stage(), *current_);
  }
  reading_ = resting_;
  if (position_.hovered) {
    current_ = position_.hovered;
    reading_ = explain::read_cell(diagram_, stage(), *position_.hovered);
  }
}

Frame Frame::without_pointer() const {
  Position resting = position_;
  resting.hovered.reset();
  return {diagram_, std::move(resting)};
}

const explain::Link* Frame::link(int figure) const {
  return link_in(reading_, figure);
}

const explain::Paragraph& Frame::sentence() const {
  const bool is_pointed = position_.hovered || position_.pinned;
  return is_pointed || step().sentence.empty() ? reading_.sentence : step().sentence;
}

Dims Frame::anchor(int figure) const {
  const bool is_under_pointer = position_.hovered && position_.hovered->figure == figure;
  if (const explain::Link* lit = link(figure); lit != nullptr && !is_under_pointer) {
    return lit->index;
  }
  if (const explain::Link* resting = link_in(resting_, figure)) {
    return resting->index;
  }
  const explain::Figure& shown = this->figure(figure);
  for (const explain::Write& write : diagram_.writes) {
    const bool is_picked = write.picked != nullptr && !write.picked->positions.empty();
    const int64_t first = is_picked ? write.picked->positions.front() : write.cells.layout.offset;
    if (write.storage == shown.storage) {
      if (std::optional<Dims> index = explain::alias_in(shown, write.cells, first)) {
        return std::move(*index);
      }
    }
  }
  if (shown.is_storage && diagram_.walked != explain::kNone &&
      this->figure(diagram_.walked).storage == figure) {
    const explain::Figure& walked = this->figure(diagram_.walked);
    return explain::alias_in(shown, walked, walked.layout.offset).value_or(Dims{0});
  }
  return Dims::filled(shown.layout.rank(), 0);
}

std::string Frame::id_of(int figure) const {
  const explain::Figure& own = this->figure(figure);
  int earlier = 0;
  for (int other = 0; other < figure; ++other) {
    const explain::Figure& candidate = this->figure(other);
    earlier += static_cast<int>(candidate.is_storage == own.is_storage &&
                                (own.is_storage || candidate.name == own.name));
  }
  if (own.is_storage) {
    return std::to_string(earlier);
  }
  return earlier == 0 ? own.name : own.name + "#" + std::to_string(earlier + 1);
}

}  // namespace stridelab::scene
