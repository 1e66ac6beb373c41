/// One wire: when the sender emits `output`, send `input` to `target`.
///
/// ```
/// # use trench_level::Connection;
/// let wire = Connection::new("pressed", "door_*", "open").delay(0.5).times(1);
/// assert_eq!(wire.parameter, "");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Connection {
    /// The sender's output that sets it off.
    pub output: String,
    /// Who receives it.
    pub target: String,
    /// What the receivers are asked to do.
    pub input: String,
    /// The input's arguments, as text.
    pub parameter: String,
    /// Seconds between the output and the input.
    pub delay: f64,
    /// How often it may fire, or -1 for always.
    pub times: i32,
    /// Where it stands in its file, from 1. It is 0 for one made in code.
    pub line: u32,
}

impl Connection {
    /// A connection with no parameter and no delay that fires every time.
    pub fn new(
        output: impl Into<String>,
        target: impl Into<String>,
        input: impl Into<String>,
    ) -> Self {
        Self {
            output: output.into(),
            target: target.into(),
            input: input.into(),
            parameter: String::new(),
            delay: 0.0,
            times: -1,
            line: 0,
        }
    }

    /// Sets the parameter.
    #[must_use]
    pub fn parameter(mut self, parameter: impl Into<String>) -> Self {
        self.parameter = parameter.into();
        self
    }

    /// Sets the delay, in seconds.
    #[must_use]
    pub fn delay(mut self, seconds: f64) -> Self {
        self.delay = seconds;
        self
    }

    /// Sets how often it may fire.
    #[must_use]
    pub fn times(mut self, times: i32) -> Self {
        self.times = times;
        self
    }

    /// The delay in whole nanoseconds, if the connection is sound.
    ///
    /// # Errors
    ///
    /// A finding if the output, target or input is blank, or the delay, the times or the
    /// parameter's length is out of range.
    pub fn validate(&self) -> Result<u64, crate::Finding> {
        let bad = |message| crate::Finding::new(crate::Code::BadConnection, self.line, message);
        let fields = [("output", &self.output), ("target", &self.target), ("input", &self.input)];
        if let Some((field, _)) = fields.iter().find(|(_, text)| text.trim().is_empty()) {
            return Err(bad(format!("this connection has no {field}")));
        }
        if self.times < -1 {
            return Err(bad(format!("a connection cannot fire {} times", self.times))
                .help("write -1 for always, or a count"));
        }
        if self.parameter.len() > Self::MAX_PARAMETER {
            let (length, limit) = (self.parameter.len(), Self::MAX_PARAMETER);
            return Err(bad(format!("the parameter is {length} bytes long; the limit is {limit}")));
        }
        std::time::Duration::try_from_secs_f64(self.delay)
            .ok()
            .and_then(|delay| u64::try_from(delay.as_nanos()).ok())
            .ok_or_else(|| {
                bad(format!("{:?} is not a usable delay", self.delay))
                    .help("write a number of seconds, from 0 to 18e9")
            })
    }

    /// The longest parameter, in bytes.
    pub const MAX_PARAMETER: usize = 64 * 1024;
}
