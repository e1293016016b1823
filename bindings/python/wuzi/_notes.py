"""A node's labels and properties, as mappings that write to its record."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping, Sequence
from typing import Any, NoReturn, TypeVar

from ._native import Node
from ._values import IllegalMoveError, PointLike

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class _View(MutableMapping[_Key, _Value]):
    """Reads the node each time, so that it never shows old notes."""

    def __init__(self, node: Node) -> None:
        self._node = node

    def copy(self) -> dict[_Key, _Value]:
        """A plain dictionary that is apart from the record."""
        raise NotImplementedError

    def _store(self, notes: dict[_Key, _Value]) -> None:
        raise NotImplementedError

    def _key(self, key: _Key) -> _Key:
        return key

    def __getitem__(self, key: _Key) -> _Value:
        try:
            return self.copy()[self._key(key)]
        except IllegalMoveError:
            raise KeyError(key) from None

    def __setitem__(self, key: _Key, value: _Value) -> None:
        self._store(self.copy() | {self._key(key): value})

    def __delitem__(self, key: _Key) -> None:
        notes = self.copy()
        del notes[self._key(key)]
        self._store(notes)

    def __iter__(self) -> Iterator[_Key]:
        return iter(self.copy())

    def __len__(self) -> int:
        return len(self.copy())

    def __repr__(self) -> str:
        return repr(self.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self.copy(),)


class Labels(_View[PointLike, str]):
    """Texts by point. A key may be a name such as "h8"."""

    def copy(self) -> dict[PointLike, str]:
        return self._node._copy_labels()

    def _store(self, notes: dict[PointLike, str]) -> None:
        self._node.labels = notes

    def _key(self, key: PointLike) -> PointLike:
        return self._node.record.point(key)


class Properties(_View[str, Sequence[str]]):
    """Lists of values by SGF name. A single text may be assigned for a list of one."""

    def copy(self) -> dict[str, Sequence[str]]:
        return {**self._node._copy_properties()}

    def _store(self, notes: dict[str, Sequence[str]]) -> None:
        self._node.properties = notes

    def __getitem__(self, key: str) -> Sequence[str]:
        return _Values(super().__getitem__(key))


class _Values(list[str]):
    """Refuses a change, since it would not reach the record."""

    def _refuse(self, *arguments: Any, **options: Any) -> NoReturn:
        raise TypeError(
            "to change a property, assign it: node.properties[name] = [...]"
        )

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)
