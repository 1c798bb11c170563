import { drawPlant } from './art.js';
import { basket, euros, find, load, saveBasket, sum } from './shop.js';

const plants = await load('plants');

function cost(plant) {
  return plant.price * basket()[plant.id];
}

function row(plant) {
  return `
    <tr>
      <td>${drawPlant(plant)}</td>
      <td>${plant.name}</td>
      <td>${basket()[plant.id]}</td>
      <td>${euros(cost(plant))}</td>
      <td><button class="quiet" value="${plant.id}">Remove</button></td>
    </tr>`;
}

function table(chosen) {
  return `
    <table>
      <thead><tr><td></td><th>Plant</th><th>Quantity</th><th>Price</th><td></td></tr></thead>
      <tbody>${chosen.map(row).join('')}</tbody>
    </table>
    <div class="buy">
      <span class="price">Total ${euros(sum(chosen.map(cost)))}</span>
      <a class="button" href="checkout.html">Go to checkout</a>
    </div>`;
}

function show() {
  const chosen = plants.filter(({ id }) => basket()[id]);
  find('#basket').innerHTML = chosen.length > 0 ? table(chosen) : 'Your basket is empty.';
}

find('#basket').addEventListener('click', ({ target }) => {
  if (!target.matches('button')) return;
  saveBasket({ ...basket(), [target.value]: 0 });
  show();
});
show();
