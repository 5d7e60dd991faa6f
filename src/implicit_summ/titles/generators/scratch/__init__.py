"""The generators that are trained from scratch: a Transformer, and an LSTM with attention."""
