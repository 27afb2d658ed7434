//! What the 6502 is plugged into.

/// The rest of the machine. Each read or write takes one cycle.
pub trait Bus {
    /// Whether anything can drive IRQ or NMI. Without it the chip never asks for
    /// [`lines`](Bus::lines), and runs faster.
    const INTERRUPTS: bool = false;

    /// One read cycle.
    fn read(&mut self, address: u16, purpose: Purpose) -> u8;

    /// One read cycle within three bytes of where the instruction began. A bus that knows those
    /// bytes to be memory can skip its address decoding.
    #[inline(always)]
    fn read_code(&mut self, address: u16, purpose: Purpose) -> u8 {
        self.read(address, purpose)
    }

    /// Some dummy reads of one address in the instruction, with which a 65C02 makes up its time.
    #[doc(hidden)]
    #[inline(always)]
    fn idle(&mut self, address: u16, cycles: u8) {
        for _ in 0..cycles {
            self.read_code(address, Purpose::Dummy);
        }
    }

    /// One write cycle.
    fn write(&mut self, address: u16, data: u8, purpose: Purpose);

    /// The interrupt inputs as they stood in the cycle just ended.
    fn lines(&self) -> Lines {
        Lines::default()
    }

    /// An instruction has set S without a push or a pull, as TXS does. No pin shows this.
    #[doc(hidden)]
    #[inline(always)]
    fn stack_moved(&mut self, _s: u8) {}
}

/// The interrupt inputs. `true` means asserted: the pin is low.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lines {
    /// Interrupts for as long as it is asserted, unless the I flag is set.
    pub irq: bool,
    /// Interrupts once each time it becomes asserted.
    pub nmi: bool,
}

/// Why the chip makes an access. Its pins show only [SYNC](Purpose::is_sync); the rest is for
/// debuggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The first byte of an instruction.
    Opcode,
    /// An opcode that is thrown away, because an interrupt or reset takes its turn.
    Preempted,
    /// The second or third byte of an instruction.
    Operand,
    /// The byte that an instruction works on, or a pointer to it.
    Data,
    /// A push or a pull.
    Stack,
    /// Half of an interrupt or reset vector.
    Vector,
    /// A cycle that the chip spends inside itself. Devices see it like any other.
    Dummy,
}

impl Purpose {
    /// Whether the SYNC pin is high.
    pub fn is_sync(self) -> bool {
        matches!(self, Purpose::Opcode | Purpose::Preempted)
    }
}
