"""A chat model in this process as an agent: python language_model.py GAME MODEL EPISODES [MAX_STEPS]

The model comes from the Hugging Face hub or from a folder, through `transformers`.
"""

import sys

import moondeck
from moondeck_agents import LanguageModelAgent, Reply, evaluate

MAX_NEW_TOKENS = 40


def main(name: str, model: str, episodes: str, max_steps: str | None = None) -> None:
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokenizer, network = (
        AutoTokenizer.from_pretrained(model),
        AutoModelForCausalLM.from_pretrained(model, dtype="float32"),
    )

    def reply_to(messages: list[dict[str, str]]) -> Reply:
        prompt = tokenizer.apply_chat_template(messages, add_generation_prompt=True, return_tensors="pt")
        length = prompt["input_ids"].shape[1]
        written = network.generate(**prompt, max_new_tokens=MAX_NEW_TOKENS, do_sample=False)[0, length:]
        text = tokenizer.decode(written, skip_special_tokens=True)
        return Reply(text, length, len(written), cut_off=len(written) == MAX_NEW_TOKENS)

    game = moondeck.load(name, max_steps=int(max_steps) if max_steps else None)
    result = evaluate(agent := LanguageModelAgent(game, reply_to), game, int(episodes))
    print(f"{model} wins {result.win_rate:.1%}. Moves: {agent.understood} its own, {agent.not_understood} at random")
    print(result.usage)


if __name__ == "__main__":
    main(*sys.argv[1:] or ("solitaire", "HuggingFaceTB/SmolLM2-135M-Instruct", "1", "20"))
