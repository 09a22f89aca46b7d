"""Simulated participants."""

import numpy as np


def labels(count):
    return [f"item {number}" for number in range(count)]


class Observer:
    """Judges the distances between `points` with logistic noise. The items are `labels`."""

    def __init__(self, points, random, noise=0.3, odd_one_out=False):
        self.points, self.random, self.noise, self.odd = points, random, noise, odd_one_out

    def answers(self, questions):
        return [
            {"question": one["id"], "chosen": self.choose(one["items"]), "milliseconds": 1500}
            for one in questions
        ]

    def choose(self, items):
        first, second, third = self.points[[int(label.split()[-1]) for label in items]]
        spans = np.linalg.norm([second - third, first - second, first - third], axis=1)
        spans -= self.noise * self.random.gumbel(size=3)
        if self.odd:
            return items[spans[[0, 2, 1]].argmin()]
        return items[1 + spans[1:].argmin()]


class Visitor:
    """One participant over HTTP, without the service's key."""

    def __init__(self, client, study, external_id=None):
        self.client, self.link = client, f"/s/{study['token']}"
        response = client.post(f"{self.link}/participants", json={"external_id": external_id})
        assert response.status_code == 200, response.text
        self.standing = response.json()
        self.participant = self.standing["participant"]

    @property
    def questions(self):
        return self.standing["questions"]

    def send(self, answers):
        body = {"participant": self.participant, "answers": answers}
        response = self.client.post(f"{self.link}/answers", json=body)
        if response.ok:
            self.standing = response.json()
        return response

    def finish(self, observer):
        while self.questions:
            response = self.send(observer.answers(self.questions))
            assert response.ok, response.text
