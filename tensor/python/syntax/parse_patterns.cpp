#include <utility>

#include "tensor/python/syntax/parser.h"

namespace stridelab::python::ast {

// `match` is a keyword only where its line ends with a colon.
bool Parser::at_match() {
  if (!at_word("match")) {
    return false;
  }
  std::size_t end = 1;
  while (peek(end).kind != TokenKind::Newline) {
    ++end;
  }
  return end > 2 && peek(end - 1).symbol == ":";
}

Stmt* Parser::match_statement() {
  const std::uint32_t begin = advance().span.begin;
  auto* const node = create<Match>();
  node->operands = {comma_list(&Parser::star_named_expression)};
  finish(node, StmtKind::Match, begin);
  if (peek(2).kind != TokenKind::Indent) {
    block("'match' statement", begin);
  }
  expect(":");
  advance();
  advance();
  while (!accept(TokenKind::Dedent)) {
    if (!at_word("case")) {
      fail_here();
    }
    const std::uint32_t case_begin = advance().span.begin;
    node->cases.push_back({sequence_pattern(":", false),
                           accept("if") ? named_expression() : nullptr,
                           block("'case' statement", case_begin)});
  }
  return node;
}

Pattern* Parser::new_pattern(PatternKind kind) {
  auto* const node = create<Pattern>();
  node->kind = kind;
  node->span = peek().span;
  return node;
}

std::string Parser::capture_name() {
  std::string result = expect_name();
  return result == "_" ? "" : result;
}

// Patterns up to `closer`. One alone, without a comma, is a sequence only in square brackets.
Pattern* Parser::sequence_pattern(std::string_view closer, bool is_list) {
  Pattern* const node = new_pattern(PatternKind::Sequence);
  bool has_star = false;
  while (!at(closer) && !at("if")) {
    Pattern* item = nullptr;
    if (at("*")) {
      if (std::exchange(has_star, true)) {
        fail_here("multiple starred names in sequence pattern");
      }
      item = new_pattern(PatternKind::Star);
      advance();
      item->name = capture_name();
    } else {
      item = pattern();
    }
    if (node->items.empty() && !is_list && !has_star && !at(",")) {
      return item;
    }
    node->items.push_back(item);
    if (!accept(",")) {
      break;
    }
  }
  if (node->items.empty() && closer == ":") {
    fail_here();
  }
  return node;
}

Pattern* Parser::pattern() {
  const Nesting nesting(*this);
  Pattern* result = closed_pattern();
  if (at("|")) {
    Pattern* const choice = new_pattern(PatternKind::Or);
    choice->items = {result};
    while (accept("|")) {
      choice->items.push_back(closed_pattern());
    }
    result = choice;
  }
  if (!accept("as")) {
    return result;
  }
  Pattern* const capture = new_pattern(PatternKind::Capture);
  capture->items = {result};
  capture->name = expect_name();
  return capture;
}

// A literal or a dotted name.
Expr* Parser::pattern_value() {
  if (!at(TokenKind::Name)) {
    constexpr int kSumPrecedence = 5;
    return binary(kSumPrecedence);
  }
  Expr* result = name();
  while (accept(".")) {
    std::string attribute = expect_name();
    result = expr(ExprKind::Attribute, result->span.begin, {result});
    result->text = std::move(attribute);
  }
  return result;
}

Pattern* Parser::closed_pattern() {
  if (at("(") || at("[")) {
    const bool is_list = advance().symbol == "[";
    const std::string_view closer = is_list ? "]" : ")";
    Pattern* const inner = sequence_pattern(closer, is_list);
    expect(closer);
    return inner;
  }
  if (at("{")) {
    return mapping_pattern();
  }
  if (at(TokenKind::Name) && peek(1).symbol != "." && peek(1).symbol != "(") {
    Pattern* const capture = new_pattern(PatternKind::Capture);
    capture->name = capture_name();
    return capture;
  }
  const Expr* const value = pattern_value();
  if (at("(")) {
    return class_pattern(value);
  }
  Pattern* const node = new_pattern(PatternKind::Value);
  node->value = value;
  node->span = value->span;
  return node;
}

Pattern* Parser::mapping_pattern() {
  Pattern* const node = new_pattern(PatternKind::Mapping);
  advance();
  while (!at("}") && node->name.empty()) {
    if (accept("**")) {
      node->name = expect_name();
    } else {
      node->keys.push_back(pattern_value());
      expect(":");
      node->items.push_back(pattern());
    }
    if (!accept(",")) {
      break;
    }
  }
  expect("}");
  return node;
}

Pattern* Parser::class_pattern(const Expr* type) {
  Pattern* const node = new_pattern(PatternKind::Class);
  node->value = type;
  advance();
  while (!at(")")) {
    if (at(TokenKind::Name) && peek(1).symbol == "=") {
      node->attributes.push_back(expect_name());
      advance();
    } else if (!node->attributes.empty()) {
      fail_here("positional patterns follow keyword patterns");
    }
    node->items.push_back(pattern());
    if (!accept(",")) {
      break;
    }
  }
  expect(")");
  node->span = since(type->span.begin);
  return node;
}

}  // namespace stridelab::python::ast
