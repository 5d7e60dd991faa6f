"""Ways to make a pretrained model's training step cheaper."""

from typing import Any

from torch import Tensor, nn

from implicit_summ.config.parameters import GeneratorParameters


def lighten(model: Any, parameters: GeneratorParameters) -> None:
    """No gradient is computed below the lowest weight that learns."""
    if parameters.frozen_embeddings:
        _freeze_embeddings(model)
    if parameters.frozen_share:
        _freeze_encoder(model.get_encoder(), parameters.frozen_share)
    if not parameters.dropout:
        _stop_dropout(model)
        # On a processor, the fused kernel's backward pass is the slower for texts this short.
        if model.device.type == "cpu":
            model.set_attn_implementation("eager")


def rounded_frozen_weights(model: Any) -> dict[str, Tensor]:
    """Their bfloat16 copies, which autocast would make anew at every step."""
    return {
        f"{name}.weight": module.weight.bfloat16()
        for name, module in model.named_modules()
        if isinstance(module, nn.Linear) and not module.weight.requires_grad
    }


def _freeze_embeddings(model: Any) -> None:
    """Their gradient is as large as the vocabulary, though a batch holds few of its words."""
    model.get_output_embeddings().requires_grad_(False)
    for module in model.modules():
        if isinstance(module, nn.Embedding):
            module.requires_grad_(False)


def _freeze_encoder(encoder: nn.Module, share: float) -> None:
    """Its lowest layers, and what comes before them."""
    layers = next(module for module in encoder.modules() if isinstance(module, nn.ModuleList))
    if count := round(share * len(layers)):
        encoder.requires_grad_(False)
        layers[count:].requires_grad_(True)


def _stop_dropout(model: Any) -> None:
    """Some models keep a rate as a module, and others as a number."""
    for module in model.modules():
        if isinstance(module, nn.Dropout):
            module.p = 0.0
        for name, value in list(vars(module).items()):
            if name.endswith("dropout") and isinstance(value, float):
                setattr(module, name, 0.0)
