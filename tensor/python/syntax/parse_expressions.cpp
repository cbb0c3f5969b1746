#include <utility>

#include "tensor/base/text.h"
#include "tensor/python/syntax/parser.h"

namespace stridelab::python::ast {
namespace {

// Of a left-associative binary operator; 0 for any other token.
int precedence(std::string_view symbol) {
  if (symbol.size() == 2) {
    if (symbol == "//") {
      return 6;
    }
    return symbol == "<<" || symbol == ">>" ? 4 : 0;
  }
  switch (symbol.size() == 1 ? symbol[0] : '\0') {
    case '|':
      return 1;
    case '^':
      return 2;
    case '&':
      return 3;
    case '+':
    case '-':
      return 5;
    case '*':
    case '/':
    case '%':
    case '@':
      return 6;
    default:
      return 0;
  }
}

// Whether `expression = value` looks like a comparison that lost an equals sign.
bool could_be_compared(const Expr& expression) {
  switch (expression.kind) {
    case ExprKind::List:
    case ExprKind::Tuple:
    case ExprKind::GeneratorOf:
    case ExprKind::True:
    case ExprKind::False:
    case ExprKind::None:
      return false;
    case ExprKind::Compare:
    case ExprKind::Not:
    case ExprKind::And:
    case ExprKind::Or:
    case ExprKind::Conditional:
    case ExprKind::Lambda:
    case ExprKind::Yield:
    case ExprKind::Starred:
      return expression.is_parenthesized();
    default:
      return true;
  }
}

}  // namespace

// One item, or a tuple of them without parentheses.
Expr* Parser::comma_list(Expr* (Parser::*item)()) {
  const std::uint32_t begin = here();
  Expr* const first = (this->*item)();
  if (!at(",")) {
    return first;
  }
  std::vector<const Expr*> items{first};
  while (accept(",") && (at_expression() || (item == &Parser::slice && at(":")))) {
    items.push_back((this->*item)());
  }
  return expr(ExprKind::Tuple, begin, std::move(items));
}

Expr* Parser::expressions_or_yield() {
  return at("yield") ? yield() : expressions();
}

Expr* Parser::starred() {
  const std::uint32_t begin = advance().span.begin;
  return expr(ExprKind::Starred, begin, {bitwise_or()});
}

Expr* Parser::star_expression() {
  return at("*") ? starred() : expression();
}

Expr* Parser::star_named_expression() {
  return at("*") ? starred() : named_expression();
}

Expr* Parser::named_expression() {
  Expr* const result = walrus_or_expression();
  if (at("=")) {
    check_stray_assignment(*result);
  }
  return result;
}

Expr* Parser::walrus_or_expression() {
  const std::uint32_t begin = here();
  Expr* const left = expression();
  if (!accept(":=")) {
    return left;
  }
  if (left->kind != ExprKind::Name || left->is_parenthesized()) {
    syntax_error(left->span, text("cannot use assignment expressions with {}", describe(*left)));
  }
  return expr(ExprKind::Walrus, begin, {left, expression()});
}

// At an `=` that cannot be an assignment: suggests `==` where that would make sense.
void Parser::check_stray_assignment(const Expr& left) {
  if (probing_ || !could_be_compared(left)) {
    return;
  }
  const std::size_t position = position_;
  advance();
  const Expr* const right = try_parse(&Parser::bitwise_or);
  if (right != nullptr && !at("=") && !at(":=")) {
    if (left.kind == ExprKind::Name && !left.is_parenthesized()) {
      syntax_error({left.span.begin, right->span.end},
                   "invalid syntax. Maybe you meant '==' or ':=' instead of '='?");
    }
    syntax_error(left.span, text("cannot assign to {} here. Maybe you meant '==' instead of '='?",
                                 describe(left)));
  }
  position_ = position;
}

// Two expressions in a row are always an error, and usually one of two well-known ones.
void Parser::check_adjacent_expression(const Expr& first) {
  if (probing_ || !at_expression()) {
    return;
  }
  const Token& next = peek();
  const bool is_name = first.kind == ExprKind::Name;
  if (is_name && (first.text == "print" || first.text == "exec")) {
    if (const Expr* const rest = try_parse(&Parser::expressions)) {
      syntax_error(
          {first.span.begin, rest->span.end},
          text("Missing parentheses in call to '{0}'. Did you mean {0}(...)?", first.text));
    }
  } else if (tokens_.list[position_ - 1].bracket_depth > 0 &&
             !(is_name && next.kind == TokenKind::String)) {
    if (const Expr* const second = try_parse(&Parser::expression)) {
      syntax_error({first.span.begin, second->span.end},
                   "invalid syntax. Perhaps you forgot a comma?");
    }
  }
  syntax_error(next.span, "invalid syntax");
}

Expr* Parser::expression() {
  const Nesting nesting(*this);
  if (at("lambda")) {
    return lambda();
  }
  const std::uint32_t begin = here();
  Expr* const then = disjunction();
  if (!accept("if")) {
    check_adjacent_expression(*then);
    return then;
  }
  const Expr* const condition = disjunction();
  if (!at("else") && !at(":")) {
    syntax_error(since(begin), "expected 'else' after 'if' expression");
  }
  expect("else");
  return expr(ExprKind::Conditional, begin, {condition, then, expression()});
}

Expr* Parser::lambda() {
  const std::uint32_t begin = advance().span.begin;
  auto* const node = create<Lambda>();
  parameters(node->parameters, ":");
  node->operands = {expression()};
  return finish(node, ExprKind::Lambda, begin);
}

Expr* Parser::yield() {
  const std::uint32_t begin = advance().span.begin;
  if (accept("from")) {
    return expr(ExprKind::YieldFrom, begin, {expression()});
  }
  return expr(ExprKind::Yield, begin, {at_expression() ? expressions() : nullptr});
}

Expr* Parser::chain(ExprKind kind, std::string_view keyword, Expr* (Parser::*operand)()) {
  Expr* const first = (this->*operand)();
  if (!at(keyword)) {
    return first;
  }
  std::vector<const Expr*> operands{first};
  while (accept(keyword)) {
    operands.push_back((this->*operand)());
  }
  return expr(kind, first->outer.begin, std::move(operands));
}

Expr* Parser::disjunction() {
  return chain(ExprKind::Or, "or", &Parser::conjunction);
}

Expr* Parser::conjunction() {
  return chain(ExprKind::And, "and", &Parser::inversion);
}

Expr* Parser::inversion() {
  if (!at("not")) {
    return comparison();
  }
  const Nesting nesting(*this);
  const std::uint32_t begin = advance().span.begin;
  return expr(ExprKind::Not, begin, {inversion()});
}

// Reads one, or returns an empty string.
std::string_view Parser::comparison_operator() {
  const std::string_view symbol = peek().symbol;
  if (symbol == "<" || symbol == ">" || symbol == "==" || symbol == "!=" || symbol == "<=" ||
      symbol == ">=" || symbol == "in") {
    return advance().symbol;
  }
  if (accept("is")) {
    return accept("not") ? "is not" : "is";
  }
  if (accept("not")) {
    expect("in");
    return "not in";
  }
  return {};
}

Expr* Parser::comparison() {
  Expr* const first = bitwise_or();
  Operation* node = nullptr;
  while (true) {
    const std::uint32_t begin = here();
    const std::string_view symbol = comparison_operator();
    if (symbol.empty()) {
      return node == nullptr ? first : finish(node, ExprKind::Compare, first->outer.begin);
    }
    if (node == nullptr) {
      node = create<Operation>();
      node->operands = {first};
    }
    node->operators.push_back({symbol, since(begin)});
    node->operands.push_back(bitwise_or());
  }
}

Expr* Parser::combine(const Expr* left, const Token& symbol, const Expr* right) {
  auto* const node = create<Operation>();
  node->operands = {left, right};
  node->operators = {{symbol.symbol, symbol.span}};
  return finish(node, ExprKind::Binary, left->outer.begin);
}

Expr* Parser::binary(int lowest_precedence) {
  Expr* left = factor();
  while (precedence(peek().symbol) >= lowest_precedence) {
    const Token& symbol = advance();
    left = combine(left, symbol, binary(precedence(symbol.symbol) + 1));
  }
  return left;
}

Expr* Parser::factor() {
  const Nesting nesting(*this);
  const Token& first = peek();
  if (first.symbol == "-" || first.symbol == "+" || first.symbol == "~") {
    advance();
    Expr* const node = expr(ExprKind::Unary, first.span.begin, {factor()});
    node->text = first.symbol;
    return node;
  }
  Expr* const base =
      accept("await") ? expr(ExprKind::Await, first.span.begin, {primary()}) : primary();
  if (!at("**")) {
    return base;
  }
  const Token& symbol = advance();
  return combine(base, symbol, factor());
}

Expr* Parser::primary() {
  const std::uint32_t begin = here();
  Expr* result = atom();
  while (true) {
    if (accept(".")) {
      std::string attribute = expect_name();
      result = expr(ExprKind::Attribute, begin, {result});
      result->text = std::move(attribute);
    } else if (at("(")) {
      auto* const call = create<Call>();
      call->operands = {result};
      arguments(*call);
      result = finish(call, ExprKind::Call, begin);
    } else if (accept("[")) {
      const Expr* key = comma_list(&Parser::slice);
      if (key->kind == ExprKind::Starred) {
        key = expr(ExprKind::Tuple, key->span.begin, {key});
      }
      expect("]");
      result = expr(ExprKind::Subscript, begin, {result, key});
    } else {
      return result;
    }
  }
}

Expr* Parser::slice() {
  const std::uint32_t begin = here();
  Expr* const start = at(":") ? nullptr : star_named_expression();
  if (!accept(":")) {
    return start;
  }
  const Expr* const stop = at_expression() ? expression() : nullptr;
  const Expr* const step = accept(":") && at_expression() ? expression() : nullptr;
  return expr(ExprKind::Slice, begin, {start, stop, step});
}

void Parser::arguments(Call& call) {
  const std::uint32_t open = advance().span.begin;
  std::string misplaced;
  while (!at(")")) {
    if (at("**") || (at(TokenKind::Name) && peek(1).symbol == "=")) {
      keyword_argument(call);
    } else {
      const bool after_unpacking = !call.keywords.empty() && call.keywords.back().name.empty();
      if (at("*") && after_unpacking) {
        fail_here("iterable argument unpacking follows keyword argument unpacking");
      }
      if (!at("*") && !call.keywords.empty()) {
        misplaced = text("positional argument follows keyword argument{}",
                         after_unpacking ? " unpacking" : "");
      }
      positional_argument(call, open);
    }
    if (!accept(",")) {
      break;
    }
  }
  if (!misplaced.empty()) {
    fail_here(misplaced);
  }
  expect(")");
}

void Parser::keyword_argument(Call& call) {
  const std::uint32_t begin = here();
  KeywordArgument keyword;
  if (!accept("**")) {
    keyword.name = expect_name();
    advance();
    if (at(",") || at(")")) {
      syntax_error(since(begin), "expected argument value expression");
    }
  }
  keyword.value = expression();
  keyword.span = since(begin);
  for (const KeywordArgument& earlier : call.keywords) {
    if (!keyword.name.empty() && earlier.name == keyword.name) {
      syntax_error(keyword.span, text("keyword argument repeated: {}", keyword.name));
    }
  }
  call.keywords.push_back(std::move(keyword));
}

void Parser::positional_argument(Call& call, std::uint32_t open) {
  const std::uint32_t begin = here();
  Expr* value =
      accept("*") ? expr(ExprKind::Starred, begin, {expression()}) : walrus_or_expression();
  if (accept("=")) {
    const bool is_constant = value->kind == ExprKind::True || value->kind == ExprKind::False ||
                             value->kind == ExprKind::None;
    syntax_error(since(begin),
                 is_constant ? text("cannot assign to {}", describe(*value))
                             : "expression cannot contain assignment, perhaps you meant \"==\"?");
  }
  if (at_comprehension()) {
    value = comprehension(ExprKind::GeneratorOf, begin, {value});
    if (at(",") || call.operands.size() > 1 || !call.keywords.empty()) {
      syntax_error(value->span, "Generator expression must be parenthesized");
    }
    value->span = {open, peek().span.end};
    value->outer = value->span;
  }
  call.operands.push_back(value);
}

Parameter Parser::parameter(bool annotated) {
  Parameter result;
  const std::uint32_t begin = here();
  result.name = expect_name();
  if (annotated && accept(":")) {
    result.annotation = star_expression();
  }
  result.span = since(begin);
  if (at("=")) {
    const Span equals = advance().span;
    if (at(",") || at(")")) {
      syntax_error(equals, "expected default value expression");
    }
    result.default_value = expression();
  }
  return result;
}

// `*`, `*args` or `**kwargs`.
void Parser::rest_parameter(Parameters& result, std::string_view closer) {
  const Token& stars = advance();
  const bool keywords = stars.symbol == "**";
  if (!keywords && !at(TokenKind::Name)) {
    if (at(closer) || peek(1).symbol == closer || peek(1).symbol == "**") {
      syntax_error(stars.span, "named arguments must follow bare *");
    }
    return;
  }
  Parameter& rest = keywords ? result.rest_keywords : result.rest_positional;
  rest = parameter(closer == ")");
  if (rest.default_value != nullptr) {
    syntax_error({rest.span.end, rest.span.end}, text("var-{} argument cannot have default value",
                                                      keywords ? "keyword" : "positional"));
  }
}

// Reads through `closer`: ")" for a function, ":" for a lambda.
void Parser::parameters(Parameters& result, std::string_view closer) {
  bool after_star = false;
  while (!at(closer)) {
    if (!result.rest_keywords.name.empty()) {
      fail_here("arguments cannot follow var-keyword argument");
    }
    if (at("*") || at("**")) {
      if (at("*") && std::exchange(after_star, true)) {
        fail_here("* argument may appear only once");
      }
      rest_parameter(result, closer);
    } else if (at("/")) {
      if (after_star || result.positional.empty() || result.positional_only != 0) {
        fail_here(after_star                  ? "/ must be ahead of *"
                  : result.positional.empty() ? "at least one argument must precede /"
                                              : "/ may appear only once");
      }
      advance();
      result.positional_only = result.positional.size();
    } else {
      std::vector<Parameter>& group = after_star ? result.keyword_only : result.positional;
      Parameter next = parameter(closer == ")");
      if (!after_star && next.default_value == nullptr && !group.empty() &&
          group.back().default_value != nullptr) {
        syntax_error(next.span, "parameter without a default follows parameter with a default");
      }
      group.push_back(std::move(next));
    }
    if (!accept(",")) {
      break;
    }
  }
  expect(closer);
}

}  // namespace stridelab::python::ast
