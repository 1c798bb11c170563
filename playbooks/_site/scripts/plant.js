import { drawPlant } from './art.js';
import { addToBasket, euros, find, load, query } from './shop.js';

const plant = (await load('plants')).find(({ id }) => id === Number(query.get('id')));

if (plant) {
  document.title = `${plant.name} · Frond`;
  find('#plant').innerHTML = `
    ${drawPlant(plant)}
    <div>
      <h1>${plant.name}</h1>
      <p><i>${plant.species}</i></p>
      <p class="price">${euros(plant.price)}</p>
      <dl>
        <dt>Light</dt><dd id="light">${plant.light}</dd>
        <dt>Water</dt><dd id="water">${plant.water}</dd>
      </dl>
      <button>Add to basket</button>
    </div>`;
  find('#plant button').addEventListener('click', () => addToBasket(plant.id));
} else {
  find('#plant').innerHTML = '<h1>We do not grow that plant</h1>';
}
