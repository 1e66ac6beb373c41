//! trench in Bevy.
