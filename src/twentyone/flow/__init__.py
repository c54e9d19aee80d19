"""The table and the trainer, each a state machine: a prompt out, an answer in. It has no words."""
