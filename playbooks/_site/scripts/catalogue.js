import { drawPlant } from './art.js';
import { addToBasket, euros, find, load, query } from './shop.js';

const PAGE_SIZE = 8;
const TYPING_PAUSE_MS = 250;

function card(plant) {
  return `
    <article class="card">
      ${drawPlant(plant)}
      <h2><a href="plant.html?id=${plant.id}">${plant.name}</a></h2>
      <p><i>${plant.species}</i></p>
      <div class="buy">
        <span class="price">${euros(plant.price)}</span>
        <button class="quiet" value="${plant.id}">Add to basket</button>
      </div>
    </article>`;
}

function pageLinks(search, current, count) {
  const link = (page, text) =>
    `<a href="?${new URLSearchParams({ search, page })}" aria-current="${page === current && 'page'}">${text}</a>`;
  const links = Array.from({ length: count }, (_, index) => link(index + 1, index + 1));

  if (current > 1) links.unshift(link(current - 1, 'Previous'));
  if (current < count) links.push(link(current + 1, 'Next'));
  return count > 1 ? links.join('') : '';
}

async function show(search, page) {
  const matches = (plant) => `${plant.name} ${plant.species}`.toLowerCase().includes(search.toLowerCase());
  const plants = (await load('plants')).filter(matches);
  const start = (page - 1) * PAGE_SIZE;

  find('#count').textContent = plants.length === 1 ? '1 plant' : `${plants.length} plants`;
  find('#plants').innerHTML = plants
    .slice(start, start + PAGE_SIZE)
    .map(card)
    .join('');
  find('#pages').innerHTML = pageLinks(search, page, Math.ceil(plants.length / PAGE_SIZE));
}

const field = find('#search');
let pause;

field.value = query.get('search') ?? '';
field.addEventListener('input', () => {
  clearTimeout(pause);
  pause = setTimeout(() => show(field.value.trim(), 1), TYPING_PAUSE_MS);
});
find('#plants').addEventListener('click', ({ target }) => {
  if (target.matches('button')) addToBasket(target.value);
});
show(field.value, Number(query.get('page') ?? 1));
