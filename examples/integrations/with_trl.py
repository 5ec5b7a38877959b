"""GRPO on whole games, with TRL: python with_trl.py [MODEL [STEPS [MAX_STEPS]]]

A group is several games from one deal. Each game is one sequence, in which only the model's own tokens are trained on.
"""

import sys
from typing import Any

import torch
from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

import moondeck
import moondeck_agents

GROUP, MAX_NEW_TOKENS = 4, 12
OPENING = "Move: "  # written for the model, since a tiny one would never find the form. A larger one can think first.
# GRPO takes the replies for samples of the model's own distribution, so nothing may narrow it.
SAMPLING = {"do_sample": True, "temperature": 1.0, "top_k": 0, "top_p": 1.0, "repetition_penalty": 1.0}


def play(env: moondeck_agents.TextEnv, seed: int, model: Any, tokenizer: Any) -> dict[str, Any]:
    def rendered(messages: list[dict[str, str]], to_answer: bool) -> str:
        return str(tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=to_answer))

    def encoded(text: str) -> list[int]:
        return list(tokenizer.encode(text, add_special_tokens=False))

    stops, eos = [tokenizer.eos_token_id, *encoded("\n")], tokenizer.eos_token
    prompt, tokens, mask = encoded(rendered(env.reset(seed=seed)[0], True) + OPENING), list[int](), list[int]()
    while True:
        given = torch.tensor([prompt + tokens], device=model.device)
        limits = {"attention_mask": torch.ones_like(given), "max_new_tokens": MAX_NEW_TOKENS, "eos_token_id": stops}
        reply = model.generate(given, **limits, **SAMPLING)[0, given.shape[1] :].tolist()
        tokens, mask = tokens + reply, mask + [1] * len(reply)
        text = OPENING + tokenizer.decode(reply, skip_special_tokens=True)
        messages, _, terminated, truncated, _ = env.step(moondeck_agents.Reply(text, cut_off=reply[-1] not in stops))
        if terminated or truncated:
            return {"prompt_ids": prompt, "completion_ids": tokens, "env_mask": mask, "total": env.returns[0]}
        # The next prompt is what the template puts after the reply, whose own tokens stay as they were sampled.
        end = rendered(messages[:-1], False).rindex(eos) + len(eos) * (reply[-1] == tokenizer.eos_token_id)
        told = encoded(rendered(messages, True)[end:] + OPENING)
        tokens, mask = tokens + told, mask + [0] * len(told)


def main(model: str = "HuggingFaceTB/SmolLM2-135M-Instruct", steps: str = "3", max_steps: str = "2") -> None:
    game = moondeck.load("solitaire", reward="shaped", max_steps=int(max_steps))
    env = moondeck_agents.TextEnv(game, retries=1, illegal_penalty=0.1)

    def rollout(seeds: list[str], trainer: Any) -> dict[str, Any]:
        trainer.model.eval()
        games = [play(env, int(seed), trainer.model, trainer.processing_class) for seed in seeds]
        trainer.model.train()
        return {key: [each[key] for each in games] for key in games[0]} | {"logprobs": None}

    def game_return(total: list[float], **others: Any) -> list[float]:
        return total

    config = GRPOConfig(
        "runs/grpo",
        max_steps=int(steps),
        num_generations=GROUP,
        per_device_train_batch_size=1,
        gradient_accumulation_steps=GROUP,
        use_cpu=not torch.cuda.is_available(),
        bf16=False,
        gradient_checkpointing=False,
        logging_steps=1,
        report_to="none",
    )
    deals = Dataset.from_dict({"prompt": [str(seed) for seed in range(10_000)]})  # none is a held-out seed
    GRPOTrainer(model, game_return, config, deals, rollout_func=rollout).train()


if __name__ == "__main__":
    main(*sys.argv[1:])
