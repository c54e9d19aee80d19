"""The parts that the screens are made of. Each draws what it is given, and decides nothing."""
