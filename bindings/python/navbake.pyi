# `help()` describes each call.

from collections.abc import Callable, Iterator
from os import PathLike
from typing import TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self

__all__ = [
    "BakeError",
    "BakeWarning",
    "Explanation",
    "Level",
    "Mesh",
    "Path",
    "Paths",
    "Settings",
    "bake",
    "why_at",
    "why_route",
]

_File: TypeAlias = str | PathLike[str]
_Floats: TypeAlias = NDArray[np.float64]
_Costs: TypeAlias = dict[str, float] | None

class BakeError(RuntimeError): ...

class BakeWarning(UserWarning):
    code: str
    name: str | None
    at: tuple[float, float, float] | None

@final
class Settings:
    def __new__(cls, toml: str = "") -> Self: ...
    @staticmethod
    def load(path: _File) -> Settings: ...
    def for_profile(self, name: str) -> Settings: ...

@final
class Level:
    def __new__(cls, settings: Settings | None = None) -> Self: ...
    @staticmethod
    def load(path: _File, settings: Settings | None = None) -> Level: ...
    def add_mesh(
        self, vertices: ArrayLike, triangles: ArrayLike, *, name: str = "", material: str = ""
    ) -> None: ...
    def add_marker(self, name: str, point: ArrayLike) -> None: ...
    def remove(self, name: str) -> None: ...
    @property
    def triangle_count(self) -> int: ...

@final
class Path:
    @property
    def status(self) -> str: ...
    @property
    def points(self) -> _Floats: ...
    @property
    def length(self) -> float: ...
    @property
    def cost(self) -> float: ...
    @property
    def links(self) -> list[tuple[str, int]]: ...

@final
class Paths:
    @property
    def complete(self) -> NDArray[np.bool_]: ...
    @property
    def lengths(self) -> _Floats: ...
    @property
    def costs(self) -> _Floats: ...
    @property
    def points(self) -> _Floats: ...
    @property
    def offsets(self) -> NDArray[np.intp]: ...
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Path: ...
    def __iter__(self) -> Iterator[Path]: ...

@final
class Mesh:
    def __new__(cls, data: bytes) -> Self: ...
    @staticmethod
    def load(path: _File) -> Mesh: ...
    def save(self, path: _File) -> None: ...
    def __bytes__(self) -> bytes: ...
    @property
    def areas(self) -> dict[str, float]: ...
    @property
    def surface_area(self) -> float: ...
    def triangles(self) -> tuple[_Floats, NDArray[np.uint16]]: ...
    def find_path(
        self,
        start: ArrayLike,
        goal: ArrayLike,
        *,
        shortest: bool = False,
        partial: bool = False,
        margin: float = 0.0,
        reach: float | None = None,
        costs: _Costs = None,
    ) -> Path: ...
    def find_paths(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        shortest: bool = False,
        partial: bool = False,
        margin: float = 0.0,
        reach: float | None = None,
        costs: _Costs = None,
    ) -> Paths: ...
    def snap(self, points: ArrayLike, *, reach: float | None = None, costs: _Costs = None) -> _Floats: ...
    def raycast(
        self, starts: ArrayLike, goals: ArrayLike, *, reach: float | None = None, costs: _Costs = None
    ) -> tuple[_Floats, NDArray[np.bool_]]: ...
    def random_points(self, count: int, *, seed: int | None = None, costs: _Costs = None) -> _Floats: ...

@final
class Explanation:
    @property
    def reason(self) -> str: ...
    @property
    def at(self) -> tuple[float, float, float]: ...
    @property
    def message(self) -> str: ...
    @property
    def changes(self) -> dict[str, str]: ...
    @property
    def object(self) -> str | None: ...

def bake(
    level: Level,
    settings: Settings | None = None,
    *,
    cache: _File | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Mesh: ...
def why_at(level: Level, at: ArrayLike, settings: Settings | None = None) -> Explanation: ...
def why_route(
    level: Level, start: ArrayLike, goal: ArrayLike, settings: Settings | None = None
) -> Explanation: ...
