"""Takes a scratch folder, and exports that are named after their formats.

The model is random and tiny, and its tokenizer has one token for each byte, so nothing is downloaded.
The chat template is Qwen3's, as TRL ships it. The tokens that carry loss are read from the batches
that the trainer itself makes.
"""

import json
import math
import re
import sys
from pathlib import Path

import datasets
import transformers
import trl
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

scratch, *folders = [Path(argument) for argument in sys.argv[1:]]
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
SETTINGS = {
    "output_dir": str(scratch / "model"),
    "max_steps": 1,
    "per_device_train_batch_size": 2,
    "max_length": 4096,
    "use_cpu": True,
    "bf16": False,
    "report_to": [],
    "save_strategy": "no",
    "logging_strategy": "no",
    "disable_tqdm": True,
}


def new_tokenizer():
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    inner = Tokenizer(models.BPE({byte: index for index, byte in enumerate(alphabet)}, []))
    inner.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    inner.decoder = decoders.ByteLevel()
    made = transformers.PreTrainedTokenizerFast(tokenizer_object=inner, eos_token="<|im_end|>", pad_token="<pad>")
    made.chat_template = (Path(trl.__file__).parent / "chat_templates/qwen3.jinja").read_text()
    return made


tokenizer = new_tokenizer()


def new_model() -> str:
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "head_dim": 8}
    config = transformers.Qwen3Config(vocab_size=len(tokenizer), num_attention_heads=2, num_key_value_heads=2, **sizes)
    transformers.Qwen3ForCausalLM(config).save_pretrained(scratch / "tiny")
    return str(scratch / "tiny")


def new_trainer(name: str, rows):
    given = {"model": new_model(), "train_dataset": rows, "processing_class": tokenizer}
    if name == "preference":
        return trl.DPOTrainer(args=trl.DPOConfig(**SETTINGS), **given)
    if name == "unpaired":
        return trl.KTOTrainer(args=trl.KTOConfig(**SETTINGS), **given)
    # The card of the format "messages" tells its reader to set this.
    return trl.SFTTrainer(args=trl.SFTConfig(assistant_only_loss=name == "messages", **SETTINGS), **given)


def texts_of(trainer, row) -> list[tuple[str, str]]:
    """Gives each sequence that the row becomes: all its text, and the text that carries loss."""
    batch = trainer.data_collator([row])
    has_loss = batch["labels"] != -100 if "labels" in batch else batch["completion_mask"].bool()
    return [(tokenizer.decode(ids), tokenizer.decode(ids[mask])) for ids, mask in zip(batch["input_ids"], has_loss)]


def expected_of(turns: list[dict]) -> list[str]:
    """Gives what has to carry loss: the texts and the calls of the unmasked answers."""
    answers = [turn for turn in turns if turn["role"] == "assistant" and turn.get("weight") != 0]
    calls = [call["function"] for turn in answers for call in turn.get("tool_calls", [])]
    written = [each if isinstance(each, str) else json.dumps(each) for each in (call["arguments"] for call in calls)]
    texts = [turn.get(key) for turn in answers for key in ("content", "reasoning_content")]
    return [*filter(None, texts), *(f'{{"name": "weigh_parcel", "arguments": {each}}}' for each in written)]


def faults_in(row: dict, sequences: list[tuple[str, str]]) -> list[str]:
    sides = [row[key] for key in ("chosen", "rejected") if key in row] or [row.get("messages") or row["completion"]]
    faults = []
    for turns, (whole, taught) in zip(sides, sequences, strict=True):
        faults += [f"{text!r} carries no loss" for text in expected_of(turns) if text not in taught]
        faults += [f"{word} carries loss" for word in re.findall("ASKED|RESULT|MASKED|<tools>", taught)]
        if row.get("tools") and json.dumps(json.loads(row["tools"])[0]) not in whole:
            faults.append("its tools are not in the prompt")
    return faults


def check(folder: Path) -> bool:
    rows = [json.loads(line) for line in (folder / "data/train.jsonl").read_bytes().splitlines()]
    trainer = new_trainer(folder.name, datasets.load_dataset(str(folder), split="train"))
    prepared = {row["id"]: row for row in trainer.train_dataset}
    faults = [f"{row['id']}: {fault}" for row in rows for fault in faults_in(row, texts_of(trainer, prepared[row["id"]]))]
    loss = trainer.train().training_loss
    if not rows or not math.isfinite(loss):
        faults.append("nothing was learnt")
    print(f"{folder.name}: {len(rows)} rows, one step with loss {loss:.2f}, {len(faults)} faults", *faults, sep="\n  ")
    return not faults


print(f"TRL {trl.__version__}, transformers {transformers.__version__}, datasets {datasets.__version__}")
sys.exit(0 if all([check(folder) for folder in folders]) else 1)
