"""Worst-case stack and path lengths, read from objdump's listing of Thumb, RISC-V or AVR code.

Anything that could make a bound wrong, such as recursion or an indirect call, raises an error.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache

CONDITION = "eq|ne|cs|cc|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le"
BRANCH = re.compile(rf"b({CONDITION})[uz]?|cbn?z")
CALLS = {"bl", "jal", "call", "rcall"}
JUMPS = {"b", "j", "jmp", "rjmp"}
FAR = {"jalr": "jal", "jr": "j"}


@dataclass(frozen=True)
class Instruction:
    mnemonic: str
    operands: str

    @property
    def target(self) -> int | None:
        if not (self.mnemonic in CALLS | JUMPS or BRANCH.fullmatch(self.mnemonic)):
            return None
        return int(re.findall(r"\b(?:0x)?([0-9a-f]+) <", self.operands)[0], 16)

    @property
    def returns(self) -> bool:
        loads_pc = self.mnemonic.startswith(("pop", "ldm")) and "pc}" in self.operands
        return loads_pc or self.mnemonic == "ret" or self.mnemonic.startswith("bx")

    @property
    def is_conditional(self) -> bool:
        return re.fullmatch(rf"(pop|ldmia|bx)({CONDITION})", self.mnemonic) is not None

    @property
    def stack_growth(self) -> int:
        """Bytes, or 0 if the instruction does not lower the stack pointer."""
        if self.mnemonic == "push" or (self.mnemonic == "stmdb" and "sp!" in self.operands):
            return 4 * len(self.operands.partition("{")[2].split(","))
        pattern = r"sp, (?:sp, )?#(\d+)" if self.mnemonic in ("sub", "subw") else r"sp,sp,-(\d+)"
        if found := re.match(pattern, self.operands) or re.search(r"sp, #-(\d+)\]!", self.operands):
            return int(found[1])
        indirect_call = self.mnemonic in ("blx", "jalr") or (
            self.mnemonic == "bx" and self.operands != "lr"
        )
        if (
            indirect_call
            or self.mnemonic == "vpush"
            or (self.mnemonic == "sub" and self.operands.startswith("sp,"))
        ):
            raise ValueError(f"cannot bound the stack past {self}")
        return 0


class Image:
    def __init__(self, listing: str) -> None:
        self.functions: dict[str, int] = {}
        self.code: dict[int, Instruction] = {}
        for line in listing.splitlines():
            if label := re.fullmatch(r"([0-9a-f]+) <(.+)>:", line):
                if not label[2].startswith(".L"):
                    self.functions[label[2]] = int(label[1], 16)
            elif found := re.fullmatch(r"\s*([0-9a-f]+):\t([a-z][a-z0-9]*)\S*\s*(.*)", line):
                # objdump works out the target of RISC-V's two-instruction direct calls.
                mnemonic = FAR.get(found[2], found[2]) if "<" in found[3] else found[2]
                self.code[int(found[1], 16)] = Instruction(mnemonic, found[3])
        self.starts = sorted(self.functions.values())
        self.following = dict(zip(self.code, list(self.code)[1:], strict=False))
        self.bodies: dict[int, list[Instruction]] = {start: [] for start in self.starts}
        for address, step in self.code.items():
            self.bodies[self.owner(address)].append(step)

    def owner(self, address: int) -> int:
        return self.starts[bisect_right(self.starts, address) - 1]

    def stack(self, function: int) -> int:
        """Every frame that the function sets up, plus the most that any callee needs."""
        body = self.bodies[function]
        if any(step.mnemonic in CALLS and step.target == function for step in body):
            raise ValueError("cannot bound the stack of a recursive function")
        callees = {self.owner(step.target) for step in body if step.target is not None}
        deepest = max(map(self.stack, callees - {function}), default=0)
        return self.frame(body) + deepest

    def frame(self, body: list[Instruction]) -> int:
        """The bytes of stack that a function's own instructions can take."""
        return sum(step.stack_growth for step in body)

    def longest_path(self, function: int) -> tuple[int, set[str]]:
        """The most instructions from entry to return, callees included, and every mnemonic met."""
        seen: set[int] = set()

        @cache
        def from_address(address: int) -> int:
            if address in seen:
                raise ValueError(f"there is a loop at {address:#x}")
            seen.add(address)
            step = self.code[address]
            if step.mnemonic in ("tbb", "tbh", "jr") or step.operands.startswith("pc,"):
                raise ValueError(f"cannot follow {step}")
            if step.returns and not step.is_conditional:
                return 1
            taken = 0 if step.target is None else from_address(step.target)
            if step.mnemonic in JUMPS:
                return 1 + taken
            onward = from_address(self.following[address])
            return 1 + (taken + onward if step.mnemonic in CALLS else max(taken, onward))

        return from_address(function), {self.code[address].mnemonic for address in seen}


class AvrImage(Image):
    """AVR code, of which only the stack is analysed."""

    RETURN_ADDRESS = 2
    # AVR cannot subtract from its stack pointer. Code reads it into two registers and lowers those.
    LOWERS_STACK = re.compile(
        r"in r\d+, 0x3d.*\nin r\d+, 0x3e.*\n"
        r"(?:sbiw|subi) r\d+, (0x\w+).*(?:\nsbci r\d+, (0x\w+))?"
    )

    def frame(self, body: list[Instruction]) -> int:
        mnemonics = [step.mnemonic for step in body]
        if "icall" in mnemonics:
            raise ValueError("cannot bound the stack past an indirect call")
        text = "\n".join(f"{step.mnemonic} {step.operands}" for step in body)
        amounts = [
            int(low, 16) + 256 * int(high or "0", 16)
            for low, high in self.LOWERS_STACK.findall(text)
        ]
        # Subtracting a negative number gives stack back.
        lowered = sum(amount for amount in amounts if amount < 0x8000)
        return self.RETURN_ADDRESS + mnemonics.count("push") + lowered
