#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tensor/python/object/sequences.h"
#include "tensor/python/object/type.h"

// What list and tuple share. Any call into Python may resize a list, so all loops go by index.
namespace stridelab::python {

// Defines the methods that only read a list or a tuple.
template <class Sequence>
void define_sequence(Type& type);

// The reprs of the items, with commas between.
std::string join_reprs(const std::vector<Value>& items);

// The first position in [start, stop) that holds the item, or -1.
std::int64_t find_item(const std::vector<Value>& items, const Value& item, std::int64_t start = 0,
                       std::int64_t stop = INT64_MAX);

// Resolves a slice against the size that the items have once its bounds are converted.
SliceIndices resolve_slice(const Slice& slice, const std::vector<Value>& items);

// The position for an integer key. `action` completes "list ... out of range".
std::size_t item_position(const std::vector<Value>& items, const Value& key, const char* noun,
                          const char* action);

std::vector<Value> repeat_items(const std::vector<Value>& items, const Value& count);

}  // namespace stridelab::python
