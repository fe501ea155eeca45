"""Queries whose SQL is built once, for the paths that every visit takes.

Django takes five to ten times as long to build a small query as the database takes to run it.
"""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from functools import lru_cache, wraps
from itertools import count
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, QuerySet, Value

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

_MOST_SHAPES = 32
# A longer list has so many rows that building its query is a small part of the cost.
_LONGEST_LIST = 60


def prepared(
    build: Callable[Arguments, "QuerySet[Any, Row]"],
) -> Callable[Arguments, list[Row]]:
    """Turn a function that returns a queryset into one that returns its rows, as a list.

    The function runs only once for each shape of its arguments, with placeholders in their places.
    So it may use a positional argument only as a value in a lookup, and must not read the clock or
    the settings. A positional argument is None, a number, text, a date, a time, a UUID, or a list
    of one of these; pass a model's `pk`. Keyword arguments are part of the shape, and reach the
    function as they are: use them for switches and for the length of a slice. To match a foreign
    key against a list, write `player__pk__in`, because `player__in` converts its values too early.

        @prepared
        def _latest(player_id: int, *, most: int) -> QuerySet[Game]:
            return Game.objects.filter(player=player_id).order_by("-started_at")[:most]
    """
    statements: Callable[[Hashable], dict[str, _Statement]]
    statements = lru_cache(_MOST_SHAPES)(lambda shape: {})

    @wraps(build)
    def run(*arguments: Any, **options: Any) -> list[Row]:
        values = [each for argument in arguments for each in _items(argument)]
        if len(values) > _LONGEST_LIST:
            return list(build(*arguments, **options))
        connection = connections[DEFAULT_DB_ALIAS]
        known = statements((*map(_shape, arguments), *options.items()))
        if connection.vendor not in known:
            try:
                known[connection.vendor] = _compile(build(*_slots(arguments), **options))
            except EmptyResultSet:
                return []
        return _execute(known[connection.vendor], values, connection)

    return run


class _Slot(Value):
    """A placeholder for an argument. Its `value` is that argument's index among the values."""

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any]]:
        return "%s", (self,)

    def __str__(self) -> str:
        # Django would otherwise store this text in the query, in place of the argument.
        raise TypeError("A prepared query cannot convert an argument: look up `key__pk__in`.")


class _Statement(NamedTuple):
    queryset: Any
    compiler: Any
    sql: str
    parameters: Sequence[Any]


def _items(argument: Any) -> list[Any]:
    return argument if isinstance(argument, list) else [argument]


def _shape(argument: Any) -> type | tuple[type, ...]:
    return tuple(map(type, argument)) if isinstance(argument, list) else type(argument)


def _slots(arguments: Sequence[Any]) -> list[Any]:
    indexes = count()

    def slot(value: Any) -> _Slot | None:
        index = next(indexes)
        return None if value is None else _Slot(index, Value(value).output_field)

    return [list(map(slot, each)) if isinstance(each, list) else slot(each) for each in arguments]


def _compile(queryset: "QuerySet[Any, Any]") -> _Statement:
    compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
    return _Statement(queryset, compiler, *compiler.as_sql())


def _execute(statement: _Statement, values: Sequence[Any], connection: Any) -> list[Any]:
    def bound(parameter: Any) -> Any:
        if not isinstance(parameter, _Slot):
            return parameter
        field: Field[Any, Any] = parameter.output_field
        return field.get_db_prep_value(values[parameter.value], connection)

    # Threads share a statement, so each run gets shallow copies. Django then reads the rows, and
    # makes models of them, as it does for any query.
    compiler, query = copy(statement.compiler), copy(statement.queryset.query)
    compiler.connection = connection
    parameters = tuple(map(bound, statement.parameters))
    compiler.as_sql = lambda: (statement.sql, parameters)
    query.get_compiler = lambda *args, **kwargs: compiler
    queryset = object.__new__(type(statement.queryset))
    vars(queryset).update(vars(statement.queryset), _query=query)
    return list(queryset)
