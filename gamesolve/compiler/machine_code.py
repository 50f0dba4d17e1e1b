"""From an LLVM module to a function that can be called. The code is kept under a digest of the module."""

import ctypes
from array import array
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from threading import Lock

import llvmlite
from llvmlite import binding

from gamesolve.compiler.budget import Budget
from gamesolve.compiler.cache import cache_name, keep, read_kept
from gamesolve.compiler.refusal import Cause, CompilerFault

_SPEED = 2
# LLVM cannot be stopped once it has begun, so its time is foreseen.
_SECONDS_PER_INSTRUCTION = 1e-4
_lock = Lock()


class MachineCode:
    """A module, loaded. `main(registers)` runs without the interpreter lock.

    `identity` must differ whenever the module would. Its text is asked for only if no such code is kept.
    """

    def __init__(self, identity: object, text: Callable[[], str]) -> None:
        if not system_allows_machine_code():
            raise CompilerFault(Cause("this system does not let a program run code that it has made"))
        with _lock:
            machine, processor = _target_machine()
            name = cache_name(identity, llvmlite.__version__, processor, _SPEED)
            if (code := read_kept(name)) is None:
                keep(name, code := _compiled(text(), machine))
            self._engine = binding.create_mcjit_compiler(_module("", machine), machine)
            self._engine.add_object_file(binding.ObjectFileRef.from_data(code))
            self._engine.finalize_object()
        self.address: int = self._engine.get_function_address("main")
        self.main = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(self.address)

    @classmethod
    def of(cls, text: str, varying: Mapping[str, Sequence[int]], budget: Budget) -> "MachineCode":
        """A module that stands for itself, with the contents of its globals."""

        def affordable_text() -> str:
            budget.check(_SECONDS_PER_INSTRUCTION * text.count("\n"))
            return text

        code = cls(text, affordable_text)
        for table, words in varying.items():
            data = array("q", words).tobytes()
            ctypes.memmove(code._engine.get_global_value_address(table), data, len(data))
        return code


@cache
def system_allows_machine_code() -> bool:
    """SELinux and systemd can forbid executable memory, and a call into the code would then crash."""
    try:
        binding.check_jit_execution()
    except OSError:
        return False
    return True


def _target_machine() -> tuple[binding.TargetMachine, tuple[str, ...]]:
    with suppress(RuntimeError):  # LLVM now starts itself, and says so by raising
        binding.initialize()
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    try:
        features = binding.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    triple, cpu = binding.get_process_triple(), binding.get_host_cpu_name()
    target = binding.Target.from_triple(triple)
    relocation = (
        "static" if target.name.startswith("x86") else "pic" if target.name.startswith("ppc") else "default"
    )
    machine = target.create_target_machine(cpu, features, _SPEED, relocation, "jitdefault", jit=True)
    return machine, (triple, cpu, features)


def _module(text: str, machine: binding.TargetMachine) -> binding.ModuleRef:
    module = binding.parse_assembly(text)
    module.triple, module.data_layout = binding.get_process_triple(), str(machine.target_data)
    return module


def _compiled(text: str, machine: binding.TargetMachine) -> bytes:
    module = _module(text, machine)
    module.verify()
    # Loops in rules are short, so vectorising them costs more time than it saves.
    if hasattr(binding, "create_pass_builder"):
        options = binding.create_pipeline_tuning_options(speed_level=_SPEED)
        options.loop_vectorization = options.loop_interleaving = options.loop_unrolling = False
        builder = binding.create_pass_builder(machine, options)
        builder.getModulePassManager().run(module, builder)
    else:
        passes, builder = binding.create_module_pass_manager(), binding.create_pass_manager_builder()
        builder.opt_level, builder.disable_unroll_loops = _SPEED, True
        machine.add_analysis_passes(passes)
        builder.populate(passes)
        passes.run(module)
    code: bytes = machine.emit_object(module)
    return code
