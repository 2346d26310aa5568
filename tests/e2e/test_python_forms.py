"""Models, lazy exports and class machinery: each edit, with the items that it breaks."""

import re

import pytest

PYDANTIC = (
    "from typing import Annotated, ClassVar\n"
    "from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator\n"
)
ORDER = PYDANTIC + "class Order(BaseModel):\n    "
STRUCT = "import msgspec\nclass Order(msgspec.Struct"
PRICES = "def total(): ...\n[-def tax(): ...\n-]"
LAZY = "from importlib import import_module\n"
RENDERERS = "class A:\n    def render(self): return {}\nclass B:\n    def render(self): return {}\n"
SWAPPED = "class Receipt([-A, B-]{+B, A+}): ...\n"
DOOR = "class Door({+metaclass=_Meta+}):\n    def __init__(self, path): ...\n"

# `[-old-]` and `{+new+}` text, as one module or by file name; what breaks; and a use that shows whether it does.
EDITS = {
    "field of a private base": (
        PYDANTIC + "class _Base(BaseModel):\n    id: int[- = 0-]\nclass Order(_Base): ...",
        "Order",
        "Order()",
    ),
    "ellipsis for a default": (ORDER + "id: int = Field([-0-]{+...+})", "Order", "Order()"),
    "factory dropped": (ORDER + "id: int = Field([-default_factory=int-])", "Order", "Order()"),
    "alias in annotated": (ORDER + "id: Annotated[int, Field({+alias='key'+})]", "Order", "Order(id=1)"),
    "alias beside the name": (
        ORDER + "{+model_config = ConfigDict(populate_by_name=True)+}\n    id: int{+ = Field(alias='key')+}",
        "",
        "Order(id=1)",
    ),
    "optional field added": (ORDER + "{+note: str = ''+}\n    id: int", "", "Order(id=1)"),
    "fields reordered": (ORDER + "[-a-]{+b+}: int\n    [-b-]{+a+}: int", "", "Order(a=1, b=2)"),
    "default moved into field": (ORDER + "id: int = {+Field(default=+}1{+)+}", "", "Order()"),
    "class variable added": (ORDER + "{+kind: ClassVar[str]+}\n    id: int", "", "Order(id=1)"),
    "validator removed": (
        ORDER + "id: int\n[-    @field_validator('id')\n    def check(cls, value): return value-]",
        "",
        "Order(id=1)",
    ),
    "validator supplies a field": (
        ORDER + "{+id: int\n    @model_validator(mode='before')\n    def fill(cls, data): return dict(id=1)+}\n    ...",
        "",
        "Order()",
    ),
    "frozen by keyword": (
        PYDANTIC + "class Order(BaseModel{+, frozen=True+}):\n    id: int = 0",
        "Order",
        "Order().id = 1",
    ),
    "field frozen": (ORDER + "id: int = Field(0{+, frozen=True+})", "Order.id", "Order().id = 1"),
    "extras forbidden": (
        ORDER + "model_config = dict(extra=[-'allow'-]{+'forbid'+})",
        "Order",
        "Order(other=1)",
    ),
    "setting removed": (
        "from pydantic_settings import BaseSettings\nclass Order(BaseSettings):\n    [-port: int = 1-]\n    ...",
        "Order Order.port",
        "Order().port",
    ),
    "required setting added": (
        "from pydantic_settings import BaseSettings\nclass Order(BaseSettings):\n    {+shop_token: str+}\n    ...",
        "Order",
        "Order()",
    ),
    "pydantic's dataclass": (
        "from pydantic.dataclasses import dataclass\n@dataclass\nclass Order:\n    id: int[- = 0-]",
        "Order",
        "Order()",
    ),
    "struct field required": (STRUCT + "):\n    id: int[- = 0-]", "Order", "Order()"),
    "struct takes keywords only": (STRUCT + "{+, kw_only=True+}):\n    id: int", "Order", "Order(1)"),
    "base that declares a transform": (
        "from typing import dataclass_transform\nfrom dataclasses import dataclass\n@dataclass_transform()\n"
        "class _Model:\n    def __init_subclass__(cls): dataclass(cls)\nclass Order(_Model):\n    id: int[- = 0-]",
        "Order",
        "Order()",
    ),
    "table of pairs": (
        {
            "__init__": LAZY + "_T = {'tax': ('._prices', 'tax')}\ndef __getattr__(name):\n"
            "    if name not in _T: raise AttributeError(name)\n"
            "    module, attribute = _T[name]\n    return getattr(import_module(module, __package__), attribute)",
            "_prices": PRICES,
        },
        "tax",
        "tax",
    ),
    "formatted module name": (
        {
            "__init__": LAZY + "_T = {'tax': '_prices'}\ndef __getattr__(name):\n    if name in _T:\n"
            "        return getattr(import_module(f'{__name__}.{_T[name]}'), name)\n    raise AttributeError(name)",
            "_prices": PRICES,
        },
        "tax",
        "tax",
    ),
    "attached names": (
        {
            "__init__": "import lazy_loader as lazy\n__getattr__, __dir__, __all__ = lazy.attach(\n"
            "    __name__, submod_attrs={'_prices': ['total'[-, 'tax'-]]})",
            "_prices": PRICES,
        },
        "tax",
        "tax",
    ),
    "import became lazy": (
        {
            "__init__": "[-from ._prices import total-]{+" + LAZY + "def __getattr__(name):\n"
            "    return getattr(import_module('shop._prices'), name)+}",
            "_prices": "def total(): ...",
        },
        "",
        "total()",
    ),
    "guarded import of what is gone": (
        {"__init__": "try:\n    from ._prices import tax as _tax\nexcept ImportError: ...", "_prices": PRICES},
        "",
        "",
    ),
    "import of what is gone": (
        {"__init__": "", "cart": "from ._prices import tax as _tax", "_prices": PRICES},
        "cart",
        "import shop.cart",
    ),
    "rival methods": (RENDERERS.format(1, 2) + SWAPPED, "Receipt", "assert Receipt().render() == 1"),
    "equal methods": (RENDERERS.format(1, 1) + SWAPPED, "", "assert Receipt().render() == 1"),
    "cooperating methods": (RENDERERS.format(1, "super().render()") + SWAPPED, "", "assert Receipt().render() == 1"),
    "metaclass that hands on": (
        "class _Meta(type):\n    def __call__(cls, *args, **kwargs): return super().__call__(*args, **kwargs)\n" + DOOR,
        "",
        "Door(1)",
    ),
    "metaclass loses a parameter": (
        "class _Meta(type):\n    def __call__(cls[-, path-]): ...\nclass Door(metaclass=_Meta): ...",
        "Door",
        "Door(1)",
    ),
    "new beside init": (
        "class Door:\n    {+def __new__(cls, path): return super().__new__(cls)+}\n    def __init__(self, path): ...",
        "",
        "Door(1)",
    ),
}


def write_sides(project, sources):
    edit = re.compile(r"\[-(.*?)-\]|\{\+(.*?)\+\}", re.DOTALL)
    for group, side in enumerate(("old", "new"), start=1):
        project.write({f"{side}/pyproject.toml": '[project]\nname = "shop"\nversion = "1.0.0"\n'})
        for name, text in (sources if isinstance(sources, dict) else {"__init__": sources}).items():
            project.write({f"{side}/shop/{name}.py": edit.sub(rf"\{group}", text) + "\n"})


@pytest.mark.parametrize("name", EDITS)
def test_what_an_edit_breaks(project, name):
    sources, broken, _ = EDITS[name]
    write_sides(project, sources)
    findings = project.report("semver", "new", "--baseline", "old")["findings"]
    items = {found["item"].removeprefix("shop.") for found in findings if found.get("bump") == "major"}
    assert items == set(broken.split())
