// Sorting and searching. Every `kind` of sort is stable here.

#include <algorithm>
#include <cmath>

#include "tensor/modules/numpy/binding.h"
#include "tensor/modules/numpy/indexing.h"
#include "tensor/ops/reduce.h"

namespace stridelab::modules::numpy {
namespace {

void check_kind(const Value& kind) {
  if (given(kind) && python::str(kind).find_first_of("qhmsQHMS") != 0) {
    fail(ErrorKind::ValueError, "sort kind must be one of 'quick', 'heap', or 'stable' (got {})",
         python::repr(kind));
  }
}

Value sorted_copy(const Value& self, const Value& axis, const Value& kind,
                  const Value& /*stable*/) {
  check_kind(kind);
  const Ref<ArrayObject> array = as_any_array(self);
  const Tensor input = given(axis) ? array->tensor : flattened(array->tensor);
  const Tensor result = ops::sort(input, given(axis) ? to_axis(axis, input.dim()) : 0).values;
  return new_array(arranged(result, copy_order(input.layout(), Order::Keep)), array->is_uint64);
}

void sort_in_place(ArrayObject& self, int64_t axis, const Value& kind, const Value& /*stable*/) {
  check_kind(kind);
  axis = normalize_axis(axis, self.tensor.dim());
  require_writeable(self, "sort array");
  write(self.tensor, ops::sort(self.tensor, axis).values);
}

Value argsort(const Value& self, const Value& given_axis, const Value& kind,
              const Value& /*stable*/) {
  check_kind(kind);
  const auto [input, axis] = along_axis(as_any_array(self)->tensor, given_axis);
  return new_array(arranged(ops::argsort(input, axis), axes_in(Order::C, input.dim())));
}

template <class Number>
void find_places(const Tensor& sorted, const Tensor& wanted, bool from_right, int64_t* places) {
  // NaN sorts after every number.
  const auto before = [](Number left, Number right) {
    return left < right || (std::isnan(right) && !std::isnan(left));
  };
  const Number* first = sorted.data<Number>();
  const Number* last = first + sorted.numel();
  for (int64_t cell = 0; cell < wanted.numel(); ++cell) {
    const Number value = wanted.data<Number>()[cell];
    places[cell] = (from_right ? std::upper_bound(first, last, value, before)
                               : std::lower_bound(first, last, value, before)) -
                   first;
  }
}

Value search_sorted(const Value& self, const Value& values, const std::string& side) {
  if (side != "left" && side != "right") {
    fail(ErrorKind::ValueError, "search side must be 'left' or 'right' (got '{}')", side);
  }
  const Tensor sorted = as_any_array(self)->tensor;
  const Tensor wanted = as_any_array(values)->tensor;
  if (sorted.dim() != 1) {
    fail(ErrorKind::ValueError, "object {} for desired array",
         sorted.dim() == 0 ? "of too small depth" : "too deep");
  }
  const bool is_float = is_floating(sorted.dtype()) || is_floating(wanted.dtype());
  const Dtype dtype = is_float ? Dtype::Float64 : Dtype::Int64;
  const Tensor places = allocate(wanted.shape(), Dtype::Int64);
  (is_float ? find_places<double> : find_places<int64_t>)(dense(sorted, dtype),
                                                          dense(wanted, dtype), side == "right",
                                                          places.data<int64_t>());
  return array_or_scalar(places);
}

}  // namespace

void bind_ordering(const Numpy& np) {
  def(np.module, "sort(a, axis=-1, kind=None, *, stable=None)", &sorted_copy);
  def(np.array, "sort(self, axis=-1, kind=None, *, stable=None)", &sort_in_place);
  np.everywhere("argsort(a, axis=-1, kind=None, *, stable=None)", &argsort, &kReturnsTensor);
  np.everywhere("searchsorted(a, v, side='left')", &search_sorted);
}

}  // namespace stridelab::modules::numpy
