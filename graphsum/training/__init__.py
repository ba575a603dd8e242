"""Learning from a user's own documents: a ranker from references, or an encoder from the text alone."""

from .encoder import Adaptation, train_encoder
from .run import Training, train

__all__ = ["Adaptation", "Training", "train", "train_encoder"]
