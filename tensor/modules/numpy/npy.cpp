#include "tensor/modules/numpy/npy.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "tensor/base/error.h"
#include "tensor/kernels/copy.h"
#include "tensor/modules/numpy/layouts.h"

namespace stridelab::modules::numpy {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr std::size_t kVersionBytes = 2;
constexpr std::size_t kAlignment = 64;
constexpr int64_t kMostAxes = 64;

struct Header {
  std::optional<std::string_view> descriptor;
  std::optional<bool> is_fortran;
  std::optional<Dims> shape;
};

// The header is a Python dict literal. Only the three forms that it can hold are understood.
class Reader {
 public:
  Reader(std::string_view bytes, std::string_view name) : rest_(bytes), name_(name) {}

  [[noreturn]] void refuse(std::string_view reason) const {
    fail(ErrorKind::ValueError, "{}: {}", name_, reason);
  }

  // Leaves the cells.
  Header read_header() {
    const std::size_t length = read_prelude();
    const std::string_view dictionary = take(length);
    const std::string_view cells = std::exchange(rest_, dictionary);
    Header header;
    expect("{");
    while (!accept("}")) {
      read_entry(header);
      if (!accept(",")) {
        expect("}");
        break;
      }
    }
    skip_spaces();
    if (!rest_.empty() || !header.descriptor || !header.is_fortran || !header.shape) {
      refuse_header();
    }
    rest_ = cells;
    return header;
  }

  std::string_view rest() const { return rest_; }

 private:
  [[noreturn]] void refuse_header() const { refuse("the .npy header is damaged"); }

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) {
      refuse("the file ends inside its .npy header");
    }
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  // Returns the length of the header.
  std::size_t read_prelude() {
    if (rest_.starts_with("PK")) {
      not_supported(text(".npz archives ({})", name_));
    }
    if (!rest_.starts_with(kMagic)) {
      refuse("not a .npy file (pickled data is never loaded)");
    }
    const std::string_view version = take(kMagic.size() + kVersionBytes).substr(kMagic.size());
    if (version[0] < 1 || version[0] > 3 || version[1] != 0) {
      refuse("unknown version of the .npy format");
    }
    std::size_t length = 0;
    int shift = 0;
    for (const char byte : take(version[0] == 1 ? 2 : 4)) {
      length |= std::size_t{static_cast<unsigned char>(byte)} << std::exchange(shift, shift + 8);
    }
    return length;
  }

  void skip_spaces() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size()));
  }

  bool accept(std::string_view token) {
    skip_spaces();
    const bool found = rest_.starts_with(token);
    rest_.remove_prefix(found ? token.size() : 0);
    return found;
  }

  void expect(std::string_view token) {
    if (!accept(token)) {
      refuse_header();
    }
  }

  std::string_view read_string() {
    const std::string_view quote = accept("\"") ? "\"" : "'";
    if (quote == "'") {
      expect(quote);
    }
    const std::string_view content = rest_.substr(0, rest_.find(quote));
    if (!std::all_of(content.begin(), content.end(), [](char c) { return c >= ' ' && c <= '~'; })) {
      refuse_header();
    }
    rest_.remove_prefix(content.size());
    expect(quote);
    return content;
  }

  Dims read_shape() {
    Dims shape;
    expect("(");
    while (!accept(")")) {
      int64_t size = 0;
      const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), size);
      if (error != std::errc() || size < 0 || shape.size() == kMostAxes) {
        refuse("the .npy header has no valid shape");
      }
      shape.push_back(size);
      rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
      accept("L");  // from Python 2
      if (!accept(",")) {
        expect(")");
        break;
      }
    }
    return shape;
  }

  void read_entry(Header& header) {
    const std::string_view key = read_string();
    expect(":");
    if (key == "descr") {
      if (accept("[")) {
        not_supported(text("structured NumPy dtypes ({})", name_));
      }
      header.descriptor = read_string();
    } else if (key == "fortran_order") {
      header.is_fortran = accept("True");
      if (!*header.is_fortran) {
        expect("False");
      }
    } else if (key == "shape") {
      header.shape = read_shape();
    } else {
      refuse_header();
    }
  }

  std::string_view rest_;
  std::string_view name_;
};

Dtype stored_dtype(std::string_view descriptor, const Reader& reader, std::string_view name) {
  const std::string_view spelling =
      descriptor.substr(descriptor.find_first_of("<>|=") == 0 ? 1 : 0);
  if (spelling.starts_with('O')) {
    reader.refuse("Object arrays cannot be loaded when allow_pickle=False");
  }
  const DtypeInfo* info = nullptr;
  try {
    info = find_dtype(spelling);
  } catch (const NotSupported&) {
    info = &uint64_info();  // named below, together with the file
  }
  if (info == &uint64_info()) {
    not_supported(text("the NumPy dtype '{}' ({})", descriptor, name));
  }
  if (info == nullptr) {
    reader.refuse(text("descr is not a valid dtype descriptor: '{}'", descriptor));
  }
  return info->stored;
}

// Checked before anything is allocated, since the header may lie.
std::size_t promised_bytes(const Dims& shape, Dtype dtype, const Reader& reader) {
  int64_t bytes = element_size(dtype);
  for (const int64_t size : shape) {
    if (__builtin_mul_overflow(bytes, std::max<int64_t>(size, 1), &bytes)) {
      reader.refuse("the .npy header has no valid shape");
    }
  }
  bytes = shape.contains(0) ? 0 : bytes;
  if (std::cmp_greater(bytes, reader.rest().size())) {
    reader.refuse(text("shape {} needs {} bytes of data, but the file has {}", tuple_text(shape),
                       bytes, reader.rest().size()));
  }
  return static_cast<std::size_t>(bytes);
}

}  // namespace

Tensor parse_npy(std::string_view bytes, std::string_view name) {
  Reader reader(bytes, name);
  const Header header = reader.read_header();
  const Dtype dtype = stored_dtype(*header.descriptor, reader, name);
  const std::size_t count = promised_bytes(*header.shape, dtype, reader);
  Tensor result = allocate(*header.shape, dtype, *header.is_fortran ? Order::Fortran : Order::C);
  char* cells = result.data<char>();
  std::copy_n(reader.rest().data(), count, cells);
  if (dtype == Dtype::Bool) {
    std::transform(cells, cells + count, cells, [](char cell) { return cell != 0 ? 1 : 0; });
  } else if (header.descriptor->starts_with('>')) {
    for (char* cell = cells; cell != cells + count; cell += element_size(dtype)) {
      std::reverse(cell, cell + element_size(dtype));
    }
  }
  return result;
}

std::string to_npy(const Tensor& tensor, const DtypeInfo& dtype) {
  const Order order = resolve_any(Order::Any, tensor.layout());
  const int64_t width = element_size(tensor.dtype());
  std::string header = text("{{'descr': '{}{}{}', 'fortran_order': {}, 'shape': {}, }}",
                            width == 1 ? '|' : '<', dtype.kind, width,
                            order == Order::Fortran ? "True" : "False", tuple_text(tensor.shape()));
  constexpr std::size_t kPrelude = kMagic.size() + kVersionBytes + 2;
  header.append(kAlignment - (kPrelude + header.size() + 1) % kAlignment, ' ');
  header += '\n';

  const Tensor cells = allocate(tensor.shape(), tensor.dtype(), order);
  kernels::copy(cells, tensor);
  std::string bytes(kMagic);
  bytes += {1, 0, static_cast<char>(header.size() & 0xFF), static_cast<char>(header.size() >> 8)};
  bytes += header;
  bytes.append(cells.data<char>(), cells.data<char>() + cells.numel() * width);
  return bytes;
}

}  // namespace stridelab::modules::numpy
