"""How authors write their titles (Tellols et al.): measured, predicted, and asked for."""
