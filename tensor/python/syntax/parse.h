#pragma once

#include "tensor/python/syntax/ast.h"
#include "tensor/python/syntax/source.h"

namespace stridelab::python {

// Both throw a Diagnostic for the first mistake, in CPython's words.
ast::Tree parse_module(const Source& source);
// For `eval`: the body is one Return statement.
ast::Tree parse_expression(const Source& source);

}  // namespace stridelab::python
