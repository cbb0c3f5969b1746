#pragma once

#include "tensor/python/vm/frame.h"

// The stack of running frames, and the instructions that may add to it.
namespace stridelab::python {

// Raises RecursionError if there is no room for one more.
void check_frame_depth();
void push_frame(Frame& frame, Frame::Caller caller);
// Takes the top frame off and leaves it intact, as a generator needs.
Frame& pop_frame();
// Takes the top frame off for good. A generator keeps `result`.
void end_frame(Value result);

// Each either completes its instruction, or pushes the frame that will and returns true.
bool call_positional(Frame& frame, int count);
bool call_with_keywords(Frame& frame, int count);
bool call_unpacked(Frame& frame);
bool for_next(Frame& frame, int end);
bool delegate(Frame& frame, int end);

}  // namespace stridelab::python
